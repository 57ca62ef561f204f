// With d the change from A that one swap makes, and V the variance, the first-order index is
// mean(f(B) d) / V (Saltelli and others, 2010), and the total index is mean(d^2) / 2V (Jansen,
// 1999). f(B) is taken from its mean, so that adding a constant to f changes nothing.
#include "analysis/query/sensitivity.h"

void tb_sensitivity_add(tb_sensitivity *s, double value, tb_swap swap)
{
    if (swap == TB_OTHER_SWAP) {
        return;
    }
    if (swap != s->awaited) {
        s->awaited = TB_OUT_OF_STEP;
    } else if (swap == TB_AT_A) {
        s->at_a = value;
        s->awaited = TB_AT_B;
    } else if (swap == TB_AT_B) {
        s->at_b = value;
        s->awaited = TB_OWN_SWAP;
    } else {
        tb_moments_add(&s->spread, s->at_a);
        tb_moments_add(&s->spread, s->at_b);
        double change = value - s->at_a;
        s->changes += change;
        s->squares += change * change;
        s->products += change * (s->at_b - s->spread.origin);
        s->awaited = TB_AT_A;
    }
}

static double share_of_variance(const tb_sensitivity *s, double sum)
{
    double points = s->spread.count / 2;
    return s->awaited == TB_AT_A && points >= 2 ? sum / points / tb_moments_variance(&s->spread)
                                                : (double)NAN;
}

double tb_sensitivity_first(const tb_sensitivity *s)
{
    return share_of_variance(s, s->products - s->spread.distance * s->changes);
}

double tb_sensitivity_total(const tb_sensitivity *s)
{
    return share_of_variance(s, s->squares / 2);
}
