#include "analysis/query/block.h"

#include <math.h>
#include <string.h>

#define FOR_EACH_ROW(name, value)                                                                  \
    static void name(const double *a, const double *b, double *restrict out, size_t count)         \
    {                                                                                              \
        for (size_t i = 0; i < count; i++) {                                                       \
            out[i] = (value);                                                                      \
        }                                                                                          \
    }

// The commonest operators, as loops that the compiler can vectorise. A comparison that is false
// both ways round has met a NaN.
FOR_EACH_ROW(add, a[i] + b[i])
FOR_EACH_ROW(subtract, a[i] - b[i])
FOR_EACH_ROW(multiply, a[i] * b[i])
FOR_EACH_ROW(divide, a[i] / b[i])
FOR_EACH_ROW(less, a[i] < b[i] ? 1 : a[i] >= b[i] ? 0 : (double)NAN)
FOR_EACH_ROW(greater, a[i] > b[i] ? 1 : a[i] <= b[i] ? 0 : (double)NAN)

static const struct {
    const char *name;
    void (*loop)(const double *a, const double *b, double *restrict out, size_t count);
} loops[] = {{"+", add},    {"-", subtract}, {"*", multiply},
             {"/", divide}, {"<", less},     {">", greater}};

static void apply(const tb_expr *expr, const tb_block *block, double *out)
{
    double rooms[3][TB_BLOCK_ROWS];
    const double *x[3] = {tb_evaluate_block(expr->arguments[0], block, rooms[0])};
    for (int k = 1; k < 3; k++) { // an argument that the function lacks repeats the first
        x[k] = k < expr->count ? tb_evaluate_block(expr->arguments[k], block, rooms[k]) : x[0];
    }
    for (size_t k = 0; k < TB_COUNT(loops); k++) {
        if (strcmp(loops[k].name, expr->function->name) == 0) {
            loops[k].loop(x[0], x[1], out, block->count);
            return;
        }
    }
    for (size_t i = 0; i < block->count; i++) {
        out[i] = tb_function_apply(expr->function, (double[]){x[0][i], x[1][i], x[2][i]});
    }
}

const double *tb_evaluate_block(const tb_expr *expr, const tb_block *block, double *room)
{
    if (expr->kind == TB_IN_ROW) {
        return block->columns[expr->index];
    }
    if (expr->kind == TB_APPLY) {
        apply(expr, block, room);
    } else if (expr->kind == TB_IN_EXTRA && block->extras) {
        for (size_t i = 0; i < block->count; i++) {
            room[i] = block->extras[i][expr->index];
        }
    } else {
        double value = tb_evaluate(expr, NULL, block->extra);
        for (size_t i = 0; i < block->count; i++) {
            room[i] = value;
        }
    }
    return room;
}
