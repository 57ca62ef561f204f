tumble_layer(analysis
  SOURCES
    language/bind.c
    language/expr.c
    language/functions.c
    language/mistakes.c
    language/number.c
    language/syntax.c
    language/type.c
    language/units.c
  USES trace
  LIBRARIES GSL::gsl m)
