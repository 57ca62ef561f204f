// SIGINT, SIGTERM and SIGHUP. They end the program at once, with 128 + the signal, which every file
// survives. While runs are being made they wait instead, so that finished work is saved first.
#pragma once

#include <stdbool.h>

// For a program's entry point. A library's caller keeps its own handlers.
void tb_signals_install(void);

// A second SIGINT never waits.
void tb_signals_hold(bool hold);
// The signal that is waiting, or 0.
int tb_signal_caught(void);
