/* Answers, and the names of their statuses. */
#include "engine/query/query.h"

Answer *answer_new(AnswerStatus status, const char *message)
{
    Answer *answer = g_new0(Answer, 1);
    answer->status = status;
    answer->message = g_strdup(message);
    return answer;
}

void answer_free(Answer *answer)
{
    if (!answer)
        return;
    g_free(answer->value);
    g_free(answer->message);
    trace_free(answer->trace);
    g_free(answer);
}

const char *answer_status_name(AnswerStatus status)
{
    static const char *const names[] = {
        [STATUS_SATISFIED] = "satisfied",
        [STATUS_NOT_SATISFIED] = "not-satisfied",
        [STATUS_VALUE] = "value",
        [STATUS_UNKNOWN] = "unknown",
        [STATUS_ERROR] = "error",
        [STATUS_INVALID] = "invalid",
        [STATUS_UNSUPPORTED] = "unsupported",
    };
    return names[status];
}

AnswerStatus answer_status_named(const char *name)
{
    for (AnswerStatus status = STATUS_SATISFIED; status <= STATUS_UNSUPPORTED; status++)
        if (g_str_equal(name, answer_status_name(status)))
            return status;
    return STATUS_INVALID;
}
