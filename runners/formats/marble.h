// The files that the marble world reads.
#pragma once

#include "marble/phone.h"
#include "runners/formats/formats.h"

// A phone's log: W3C events in JSON, a CSV file, or the folder of an export by phyphox or by
// Sensor Logger.
extern const tb_file_format tb_phone_log_format;

// Its two readers. Each adds readings in any order, having checked that no sensor's time runs
// backward. False after a mistake.
typedef TB_LIST(tb_marble_reading) tb_phone_readings;
bool tb_read_phone_events(tb_files *files, const tb_phrase *path, tb_phone_readings *readings,
                          tb_mistakes *mistakes);
bool tb_read_phone_export(tb_files *files, const tb_phrase *path, bool is_folder,
                          tb_phone_readings *readings, tb_mistakes *mistakes);
