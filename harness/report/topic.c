#include "report/topic.h"

bool write_topic(const page *out, const result_set *s, const topic *t) {
    bool any = false;
    EACH_SECTION (in, s) {
        if (!t->has(in))
            continue;
        if (!any && t->heading)
            page_heading(out, 2, "%s", t->heading);
        if (!any && t->introduction)
            page_paragraph(out, "%s", t->introduction);
        any = true;
        t->write(out, in);
    }
    return any;
}
