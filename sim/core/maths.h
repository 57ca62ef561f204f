// Elementary functions that give the same bits on every machine.
//
// The C library's differ between versions and between processors, so anything that feeds a result
// calls these instead. They are built from the operations that IEEE 754 defines exactly, which stay
// the C library's: + - * /, sqrt, fabs, floor, ceil, round, trunc, fmod, copysign, ldexp and frexp.
// Subnormal numbers are never flushed to zero.
#pragma once

#define TB_PI 3.14159265358979323846

double tb_sin(double x);
double tb_cos(double x);
double tb_tan(double x);
double tb_asin(double x);
double tb_acos(double x);
double tb_atan(double x);
double tb_atan2(double y, double x);

double tb_sinh(double x);
double tb_cosh(double x);
double tb_tanh(double x);
double tb_asinh(double x);
double tb_acosh(double x);
double tb_atanh(double x);

double tb_exp(double x);
double tb_exp2(double x);
double tb_expm1(double x);
double tb_log(double x);
double tb_log2(double x);
double tb_log10(double x);
double tb_log1p(double x);

double tb_pow(double x, double y);
double tb_cbrt(double x);
double tb_hypot(double x, double y);
double tb_erf(double x);
double tb_erfc(double x);
