/* Makes the untimed calls on changed inputs. */
#include "measure/audit.h"

#include "measure/spots.h"

static void call_users_kernels(batch *b, const char *when) {
    for (candidate *who = b->candidates; who < b->candidates + b->count; who++) {
        if (!is_running(who) || !is_watched(who))
            continue;
        size_t calls = who->calls;
        who->calls = 1;
        take_turn(b, who, AS_IT_IS, true);
        who->calls = calls;
        if (!is_running(who)) {
            text_append(&who->outcome->note, "%s", when);
            who->outcome->call.case_name = NULL; /* no single call repeats it */
        }
    }
}

/* The two calls come in a row, so that one of them is idle in a kernel that works only every other time. */
void audit(batch *b) {
    const char *const when = ", in a later call, after its inputs had changed";
    if (load_changed_inputs(b, unforeseeable()))
        call_users_kernels(b, when);
    load_changed_inputs(b, 0);
    call_users_kernels(b, when);
}
