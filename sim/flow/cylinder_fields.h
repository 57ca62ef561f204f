// The field tables of flow/cylinder.
#pragma once

#include "core/field.h"

extern const tb_field tb_flow_cylinder_param_rows[9];
extern const tb_field tb_flow_cylinder_metric_rows[8];
extern const tb_field tb_flow_cylinder_series_rows[3];
