#include "core/debug/analysis/ranking.h"

#include "core/base/text.h"
#include "core/scene/references.h"

namespace fw {
namespace {

bool isAmong(const ObjectId& id, const std::vector<ObjectId>& ids) {
    return std::ranges::any_of(
        ids, [kind = withoutSpawnNumber(id)](const ObjectId& it) { return withoutSpawnNumber(it) == kind; });
}

bool accepts(const Acceptance& acceptance, const Finding& finding) {
    return acceptance.code == finding.code && (acceptance.about.empty() || acceptance.about == finding.about) &&
           std::ranges::all_of(finding.objects, [&](const ObjectId& it) { return isAmong(it, acceptance.objects); });
}

bool shareALine(const Finding& left, const Finding& right) {
    return std::ranges::any_of(
        left.sources, [&](const Source& it) { return !it.file.empty() && std::ranges::count(right.sources, it) > 0; });
}

/// Copies of one script that the scene holds have names of their own, but the same line numbers.
bool areLinksOfAChain(const Finding& left, const Finding& right) {
    const auto isOnALineOfRight = [&](const Source& it) {
        return it.line > 0 && std::ranges::count(right.sources, it.line, &Source::line) > 0;
    };
    return left.sources.size() > 1 && left.sources[0].line != left.sources[1].line &&
           std::ranges::all_of(left.sources, isOnALineOfRight) &&
           std::ranges::any_of(left.objects, [&](const ObjectId& it) { return isAmong(it, right.objects); });
}

/// Whether `later`, which ranks lower, most likely comes of the same mistake.
bool isSymptomOf(const Finding& later, const Finding& earlier) {
    if (later.scene != earlier.scene && !shareALine(later, earlier)) {
        return false; // Equal ids mean nothing then.
    }
    const bool haveOneCulprit = !later.objects.empty() && !earlier.objects.empty() &&
                                withoutSpawnNumber(later.objects[0]) == withoutSpawnNumber(earlier.objects[0]);
    if (haveOneCulprit &&
        (earlier.rank == Rank::Check ? later.code == earlier.code && later.rank != Rank::Check
                                     : later.moment && later.moment == earlier.moment && later.rank == Rank::Hazard)) {
        return true;
    }
    if (later.code == earlier.code && later.rank != Rank::Hazard) {
        // One value that drifts drags others along.
        return later.code == kinds::frameRate.code ||
               (later.about == earlier.about && (shareALine(later, earlier) || areLinksOfAChain(later, earlier)));
    }
    if (shareALine(later, earlier)) {
        return true;
    }
    if (later.objects.empty() || earlier.objects.empty() || !later.moment || !earlier.moment ||
        later.rank == Rank::Check || earlier.rank == Rank::Check) {
        return false;
    }
    const auto isShared = [&](const ObjectId& id) { return isAmong(id, earlier.objects); };
    const FrameNumber gap = later.moment->frame - earlier.moment->frame;
    // An error or a drift may show long after its cause. Two causes are one only if they come together.
    return later.rank >= Rank::Error ? gap >= 0 && isShared(later.objects.front())
                                     : std::abs(gap) <= 1 && std::ranges::all_of(later.objects, isShared);
}

void absorb(Finding& finding, const Finding& symptom) {
    constexpr std::size_t mostSymptoms = 5;
    // Another view of the very same call tells nothing new.
    const bool restates =
        symptom.message == finding.message || (symptom.moment == finding.moment && symptom.rank == Rank::Cause);
    if (finding.symptoms.size() < mostSymptoms && symptom.isNote == finding.isNote && !restates) {
        finding.symptoms.push_back(symptom.message);
        std::ranges::for_each(symptom.sources, [&](const Source& it) { finding.addSource(it); });
    }
    // Its acceptance is to cover them all.
    if (symptom.isNote == finding.isNote) {
        finding.about = symptom.code == finding.code && symptom.about != finding.about ? "" : finding.about;
        for (const ObjectId& id : symptom.objects) {
            if (std::ranges::count(finding.objects, id) == 0 && symptom.elsewhere.contains(id)) {
                finding.elsewhere.emplace(id, symptom.elsewhere.at(id));
            }
            finding.addObject(id);
        }
    }
}

Finding staleNoteOf(const Acceptance& acceptance, const std::vector<Finding>& findings) {
    std::vector<std::string> objects;
    std::ranges::transform(acceptance.objects, std::back_inserter(objects), &inQuotes);
    const auto isNear = [&](const Finding& it) {
        return std::ranges::any_of(it.objects, [&](const ObjectId& id) { return isAmong(id, acceptance.objects); });
    };
    const bool isNearMiss = std::ranges::any_of(findings, isNear);
    Finding note = Finding::of(
        kinds::staleAcceptance,
        "The scene accepts a " + inQuotes(acceptance.code) + (objects.empty() ? "" : " of ") + joined(objects) +
            (acceptance.about.empty() ? "" : " about " + inQuotes(acceptance.about)) + ", with the reason " +
            inQuotes(acceptance.reason) +
            (isNearMiss
                 ? ". A finding names one of those objects, but its code, its other objects or what it is about differ."
                 : ". This search found no such thing."));
    note.cure =
        isNearMiss ? "If that finding is the one that you mean, accept it afresh, and take this entry out." : note.cure;
    note.objects = acceptance.objects;
    note.isNote = true;
    note.entry = acceptance;
    return note;
}

} // namespace

void rankFindings(Analysis& analysis, std::span<const Acceptance> accepted) {
    analysis.findings = analysis.notes = analysis.accepted = {};
    std::vector<Finding> found = analysis.found;
    // Within one rank they stay as found, so that a cause stays ahead of what it drags along.
    std::ranges::stable_sort(found, {}, [](const Finding& it) { return std::pair(it.isNote, it.rank); });
    std::vector<bool> used(accepted.size());
    for (Finding& finding : found) {
        for (const Acceptance& other : analysis.acceptedElsewhere) {
            finding.entry = !finding.scene.empty() && accepts(other, finding) ? other : finding.entry;
        }
        for (std::size_t index = 0; index < accepted.size(); ++index) {
            if (accepts(accepted[index], finding)) {
                used[index] = true;
                finding.entry = accepted[index];
            }
        }
    }
    std::stable_partition(found.begin(), found.end(), [](const Finding& it) { return it.entry.has_value(); });
    std::vector<Finding> kept;
    for (Finding& finding : found) {
        const auto cause = std::ranges::find_if(kept, [&](const Finding& it) {
            if (!it.entry) {
                return isSymptomOf(finding, it);
            }
            // An acceptance covers other views of the very same lines, and nothing that is new.
            return finding.entry ? finding.entry == it.entry
                                 : finding.code != it.code && finding.rank != Rank::Error && shareALine(finding, it) &&
                                       std::ranges::all_of(finding.objects, [&](const ObjectId& id) {
                                           return isAmong(id, it.entry->objects);
                                       });
        });
        cause != kept.end() ? absorb(*cause, finding) : kept.push_back(std::move(finding));
    }
    for (Finding& finding : kept) {
        (finding.entry    ? analysis.accepted
         : finding.isNote ? analysis.notes
                          : analysis.findings)
            .push_back(std::move(finding));
    }
    for (std::size_t index = 0; index < accepted.size() && !analysis.cancelled; ++index) {
        if (!used[index]) {
            analysis.notes.push_back(staleNoteOf(accepted[index], analysis.findings));
        }
    }
}

} // namespace fw
