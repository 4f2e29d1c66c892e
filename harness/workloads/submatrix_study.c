#include "workloads/case_study.h"
const case_study submatrix_study = {.title = "x"};
