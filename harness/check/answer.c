#include "check/answer.h"

bool result_is_right(const problem *p, double result, text *why) {
    if (!returns_value(p))
        return true;
    judgement j = p->workload->judge(p, result);
    int digits = p->type == F64 ? 17 : 10;
    if (!j.right)
        *why = text_of("returned %.*g, expected %.*g", digits, result, digits, j.expected);
    return j.right;
}
