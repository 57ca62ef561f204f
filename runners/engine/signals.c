#include "runners/engine/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_bool holding;
static atomic_int caught;

static void on_signal(int number)
{
    int earlier = atomic_exchange(&caught, number);
    if (!holding || (number == SIGINT && earlier == SIGINT)) {
        _exit(128 + number);
    }
}

void tb_signals_install(void)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    struct sigaction hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) { // as under nohup
        sigaction(SIGHUP, &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); // the write then fails, and is reported like a full disk
}

void tb_signals_hold(bool hold)
{
    holding = hold;
}

int tb_signal_caught(void)
{
    return atomic_load_explicit(&caught, memory_order_relaxed);
}
