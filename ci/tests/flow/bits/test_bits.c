// The widest kernel against the reference, and both against digests that every processor and
// compiler has to give. They show change, not correctness: after a deliberate change of the
// arithmetic, and once the other tests pass, replace them with the ones that this prints.
#include <stdio.h>
#include <string.h>

#include "comparison.h"
#include "trial.h"

static bool is_pinned(const char *subject, tb_digest digest, const char *pinned)
{
    tb_hex found = tb_digest_hex(digest);
    bool same = strcmp(found.text, pinned) == 0;
    printf("%s  %s%s\n", found.text, subject, same ? "" : ": NOT the pinned digest");
    return same;
}

static bool kernel_is_pinned(const char *pinned)
{
    const tb_flow_kernel *kernel = tb_flow_kernel_for(tb_kernel_best());
    tb_hasher hasher = tb_hash_start();
    return agrees_at_every_width(kernel, &hasher) && agrees_on_threads(kernel, 1, &hasher) &&
           agrees_on_threads(kernel, 2, &hasher) && agrees_on_threads(kernel, 7, &hasher) &&
           is_pinned("populations and forces", tb_hash_finish(hasher), pinned);
}

static bool run_is_pinned(const char *subject, double alpha, const char *pinned)
{
    tb_flow_cylinder_params params = brief_params();
    params.alpha = alpha;
    trial t = trial_start(&params, tb_kernel_best());
    trial_finish(&t, INT64_MAX, 2);
    return is_pinned(subject, trial_end(&t), pinned);
}

int main(void)
{
    printf("kernel: %s\n", tb_kernel_names[tb_kernel_best()]);
    bool kernel = kernel_is_pinned("fe43c9b1560928d72c4ffdf24ac3fa88");
    bool sound = run_is_pinned("a sound run", 0.7, "f57306e60b703aece980ea4999d82508");
    bool diverging = run_is_pinned("a diverging run", 12, "20451ee9575d8a839bec170edb185610");
    return kernel && sound && diverging ? 0 : 1;
}
