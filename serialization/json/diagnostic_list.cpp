#include "serialization/json/diagnostic_list.h"

#include "core/base/text.h"

#include <algorithm>
#include <tuple>

namespace fw {
namespace {

/// The files keep the order in which they first appear.
void sortByPlace(std::vector<Diagnostic>& diagnostics) {
    std::map<std::string, std::size_t> ranks;
    for (const Diagnostic& diagnostic : diagnostics) {
        ranks.try_emplace(diagnostic.file, ranks.size());
    }
    const auto place = [&](const Diagnostic& it) { return std::tuple(ranks.at(it.file), it.line, it.column); };
    std::stable_sort(diagnostics.begin(), diagnostics.end(), [&](auto& a, auto& b) { return place(a) < place(b); });
}

} // namespace

void DiagnosticList::add(Diagnostic diagnostic) {
    std::vector<Diagnostic>& list = diagnostic.severity == Severity::Error ? errors_ : warnings_;
    if (list.size() < limit()) {
        list.push_back(std::move(diagnostic));
    } else {
        ++unlisted_;
    }
}

bool DiagnosticList::wantsWarning(std::string topic) {
    if (const auto known = topics_.find(topic); known != topics_.end()) {
        ++known->second.repeats;
        return false;
    }
    if (warnings_.size() >= limit()) {
        ++unlisted_;
        return false;
    }
    if (detail_ == Detail::Brief) {
        topics_.emplace(std::move(topic), Topic{warnings_.size()});
    }
    return true;
}

Diagnostic DiagnosticList::firstError() {
    sortByPlace(errors_);
    return errors_.front();
}

std::vector<Diagnostic> DiagnosticList::take() {
    for (const auto& [name, topic] : topics_) {
        if (topic.repeats > 0) {
            warnings_[topic.warning].message += " (and " + countText(topic.repeats) + " more like it)";
        }
    }
    std::vector<Diagnostic> all = std::move(errors_);
    std::move(warnings_.begin(), warnings_.end(), std::back_inserter(all));
    sortByPlace(all);
    if (unlisted_ > 0) {
        all.push_back(
            {Severity::Warning, all.front().file, 0, 0, countText(unlisted_) + " more problems are not listed"});
    }
    *this = DiagnosticList(detail_);
    return all;
}

} // namespace fw
