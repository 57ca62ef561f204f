// Reads columns of a trace with plain HDF5, a slice at a time, and does nothing with them.
//
// usage: analysis_floor TRACE COLUMN...
#include <hdf5.h>
#include <stdio.h>
#include <stdlib.h>

enum { SLICE_ROWS = 1 << 16 };

// Returns the number of rows, or -1.
static long long read_column(hid_t runs, const char *name)
{
    hid_t set = H5Dopen2(runs, name, H5P_DEFAULT);
    if (set < 0) {
        return -1;
    }
    hid_t type = H5Dget_type(set);
    hid_t in_file = H5Dget_space(set);
    hsize_t rows = (hsize_t)H5Sget_simple_extent_npoints(in_file);
    void *slice = malloc(SLICE_ROWS * H5Tget_size(type));
    herr_t status = slice ? 0 : -1;
    for (hsize_t start = 0; status >= 0 && start < rows; start += SLICE_ROWS) {
        hsize_t count = rows - start < SLICE_ROWS ? rows - start : SLICE_ROWS;
        hid_t in_memory = H5Screate_simple(1, &count, NULL);
        H5Sselect_hyperslab(in_file, H5S_SELECT_SET, &start, NULL, &count, NULL);
        status = H5Dread(set, type, in_memory, in_file, H5P_DEFAULT, slice);
        H5Sclose(in_memory);
    }
    free(slice);
    H5Sclose(in_file);
    H5Tclose(type);
    H5Dclose(set);
    return status < 0 ? -1 : (long long)rows;
}

int main(int count, char **words)
{
    hid_t file = count > 2 ? H5Fopen(words[1], H5F_ACC_RDONLY, H5P_DEFAULT) : H5I_INVALID_HID;
    hid_t runs = file < 0 ? file : H5Gopen2(file, "runs", H5P_DEFAULT);
    long long rows = runs < 0 ? -1 : 0;
    for (int i = 2; rows >= 0 && i < count; i++) {
        rows = read_column(runs, words[i]);
    }
    printf("%lld\n", rows);
    return rows < 0;
}
