// Lines. Rows that share an x become their mean, with its confidence interval.
#include <gsl/gsl_cdf.h>

#include "analysis/gates/verdict.h"
#include "analysis/report/charts.h"

enum { BINS = 100 }; // where x has too many values for each to be a point

static const double upper_quantile = 0.975; // of a two-sided 95 % interval

// Running means, and the sum of squared deviations of y by Welford's (1962) update.
typedef struct {
    double count;
    double mean[TB_CHANNEL_COUNT];
    double squares;
} tally;

static void add_point(tally *sum, const tb_plot_point *point)
{
    double before = point->at[TB_Y] - sum->mean[TB_Y];
    sum->count++;
    for (tb_channel i = 0; i < TB_CHANNEL_COUNT; i++) {
        sum->mean[i] += (point->at[i] - sum->mean[i]) / sum->count;
    }
    sum->squares += before * (point->at[TB_Y] - sum->mean[TB_Y]);
}

static void set_student_interval(const tally *sum, tb_mark *mark)
{
    double n = sum->count;
    double half = gsl_cdf_tdist_Pinv(upper_quantile, n - 1) * sqrt(sum->squares / (n - 1) / n);
    mark->low = mark->y - half;
    mark->high = mark->y + half;
}

// Wilson (1927), which stays within 0 and 1.
static void set_wilson_interval(const tally *sum, tb_mark *mark)
{
    double n = sum->count;
    double share = mark->y;
    double z = gsl_cdf_ugaussian_Pinv(upper_quantile);
    double centre = share + z * z / (2 * n);
    double half = z * sqrt(share * (1 - share) / n + z * z / (4 * n * n));
    mark->low = (centre - half) / (1 + z * z / n);
    mark->high = (centre + half) / (1 + z * z / n);
}

static tb_mark mark_of(const tb_points *points, const tally *sum)
{
    tb_mark mark =
        tb_mark_at(tb_spread_place(&points->spreads[TB_X], sum->mean[TB_X]), sum->mean[TB_Y]);
    if (points->plot->spec->low.text) {
        mark.low = sum->mean[TB_LOW];
        mark.high = sum->mean[TB_HIGH];
    } else if (sum->count > 1 && tb_spread_is_categorical(&points->spreads[TB_Y])) {
        set_wilson_interval(sum, &mark);
    } else if (sum->count > 1) {
        set_student_interval(sum, &mark);
    }
    return mark;
}

static void describe(const tb_points *points, tb_figure *figure, double most)
{
    tb_arena *arena = points->arena;
    const tb_plot_spec *spec = points->plot->spec;
    const char *noun = tb_points_noun(points);
    const char *all = tb_counted(arena, points->count, noun);
    bool shares = tb_spread_is_categorical(&points->spreads[TB_Y]);
    if (most == 1) {
        tb_figure_say(arena, figure, "A point for each of %s.", all);
    } else {
        tb_figure_say(arena, figure, "Of %s, each point is the %s of up to %.0f %s.", all,
                      shares ? "true share" : "mean", most,
                      tb_spread_is_discrete(&points->spreads[TB_X])
                          ? "with the same x"
                          : tb_arena_format(arena, "in one of %d equal ranges of x", BINS));
    }
    if (spec->low.text) {
        tb_figure_say(arena, figure, "Intervals run from %s to %s.", spec->low.text,
                      spec->high.text);
    } else if (most > 1) {
        tb_figure_say(arena, figure,
                      "Intervals are of 95 %% confidence (%s), if those are independent draws.",
                      shares ? "Wilson's" : "Student's t");
    }
}

void tb_chart_lines(tb_points *points, tb_figure *figure)
{
    tb_arena *arena = points->arena;
    const tb_spread *x = &points->spreads[TB_X];
    bool discrete = tb_spread_is_discrete(x);
    size_t places = discrete ? x->count : BINS;
    tally *sums = TB_NEW(arena, tally, points->groups * places);
    for (tb_plot_point point; tb_points_next(points, &point);) {
        size_t place =
            discrete ? tb_spread_rank(x, point.at[TB_X]) : tb_spread_bin(x, point.at[TB_X], BINS);
        add_point(&sums[point.group * places + place], &point);
    }
    double most = 0;
    figure->groups = points->groups;
    for (size_t group = 0; group < points->groups; group++) {
        tb_curve *curve =
            tb_figure_add_curve(arena, figure, tb_points_group_name(points, group),
                                tb_spread_is_categorical(x) ? TB_POINTS : TB_JOINED_POINTS, group);
        for (size_t i = 0; i < places; i++) {
            const tally *sum = &sums[group * places + i];
            most = fmax(most, sum->count);
            if (sum->count > 0) {
                tb_figure_add_mark(arena, figure, curve, mark_of(points, sum));
            }
        }
    }
    describe(points, figure, most);
}
