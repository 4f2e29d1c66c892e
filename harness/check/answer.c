/* Asks a workload's hooks about an answer, in the order that gives the most useful message. */
#include "check/answer.h"

bool result_is_right(const problem *p, uint64_t result, fault *f) {
    if (!returns_value(p))
        return true;
    const judgement j = p->workload->answers->judge(p, result);
    if (j.right)
        return true;
    f->what = text_of("returned %s, expected %s%s", element_text(result_type(p), result).s,
                      element_text(result_type(p), j.expected).s, j.remark.s);
    f->cause = f->cause.s[0] ? f->cause : j.cause;
    return false;
}

/* Outputs are tidied by the result, so a wrong result may be all that is wrong with them. */
bool answer_is_right(const problem *p, uint64_t result, bool (*verify)(const problem *p, text *why),
                     fault *f) {
    const answer_hooks *answers = p->workload->answers;
    if (answers->tidy && !(answers->tidy(p, &result, &f->what) && result_is_right(p, result, f)))
        return false;
    if (!writes_arrays(p->workload) || verify(p, &f->what))
        return answers->tidy || result_is_right(p, result, f);
    f->cause = (text){""};
    return false;
}

text data_text(const problem *p) {
    return p->workload->answers->describe ? p->workload->answers->describe(p) : (text){""};
}
