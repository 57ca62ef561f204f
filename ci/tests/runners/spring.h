#pragma once

#include "core/experiment.h"

extern const tb_experiment spring_release;
