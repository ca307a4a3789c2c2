#include "history/batch_report.h"

void batch_report_count(BatchReport *report, const Result *result)
{
    report->comparisons++;
    report->counts[verdict_of(result)]++;
    bool has_raw_rise = false;
    bool has_judged_rise = false;
    for (; result; result = result->next_event) {
        has_raw_rise |= result->totals.delta > 0;
        has_judged_rise |= result_judged(result) > 0;
    }
    report->false_alarms += has_raw_rise && !has_judged_rise;
    report->masked += has_judged_rise && !has_raw_rise;
}

const char *batch_report_summary(Scope *scope, const BatchReport *report)
{
    return string_format(scope, "%s comparison%s: %s", COUNT(report->comparisons),
                         PLURAL(report->comparisons),
                         verdicts_text(scope, report->counts, VERDICTS));
}

const char *batch_report_noise_words(Scope *scope, const BatchReport *report)
{
    return string_format(
        scope, "Raw rises that were only noise: %s. Real rises that noise had masked: %s.",
        COUNT(report->false_alarms), COUNT(report->masked));
}

const char *batch_progress_words(Scope *scope, size_t done, const HistoryPlace *latest)
{
    return latest->commit ? string_format(scope, "%s compared, at commit %s of %s", COUNT(done),
                                          COUNT(latest->index + 1), COUNT(latest->commit_count))
                          : string_format(scope, "%s compared", COUNT(done));
}
