/* The built-in workloads, in the order of lists and reports, with the types in which the lab measures them.
 */
#include "workload/catalogue.h"

const catalogue_entry catalogue[] = {
    {"dot", .in_lab = true, .lab_type = I32, .peer_type = F32, .operations = 2},
    {"copy", .in_lab = true, .lab_type = I32, .peer_type = I32, .operations = 1},
    {"scan", .lab_type = I32, .peer_type = F32, .operations = 1},
    {"ndcopy", .lab_type = F32, .peer_type = F32, .operations = 1},
    {"fusion", .lab_type = F32, .peer_type = F32, .operations = 11},
    {"pack", .lab_type = F64, .peer_type = F64, .operations = 1},
    {"inc", .lab_type = F64, .peer_type = F64, .operations = 1},
    {"axpy", .lab_type = F32, .peer_type = F32},
    {"stencil", .lab_type = F32, .peer_type = F32},
    {"matvec", .lab_type = F32, .peer_type = F32},
    {"matmul", .lab_type = F32, .peer_type = F32},
    {0},
};
