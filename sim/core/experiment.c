#include "core/experiment.h"

#include <string.h>

void tb_params_init(const tb_experiment *experiment, void *params)
{
    memset(params, 0, experiment->params.struct_size);
    for (size_t i = 0; i < experiment->params.count; i++) {
        const tb_field *field = &experiment->params.rows[i];
        for (int component = 0; component < tb_field_width(field); component++) {
            tb_field_set(field, component, params, field->fallback[component]);
        }
    }
    tb_params_derive(experiment, params);
}

void tb_params_derive(const tb_experiment *experiment, void *params)
{
    for (size_t i = 0; i < experiment->params.count; i++) {
        if (experiment->params.rows[i].derive) {
            experiment->params.rows[i].derive(params);
        }
    }
}
