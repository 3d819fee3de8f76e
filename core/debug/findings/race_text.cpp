#include "core/base/text.h"
#include "core/debug/findings/outcome.h"
#include "core/debug/findings/races.h"

#include <algorithm>
#include <set>

namespace fw {

std::string Race::text() const {
    std::set<ObjectId> mentioned;
    const auto called = [&](const ObjectId& id) {
        const auto found = names.find(id);
        if (found == names.end() || found->second == id) {
            return id;
        }
        const auto isNamesake = [&](const auto& it) { return it.first != id && it.second == found->second; };
        const bool withId = mentioned.insert(id).second || std::any_of(names.begin(), names.end(), isNamesake);
        return found->second + (withId ? " (" + id + ")" : "");
    };
    std::string words = called(first) + " and ";
    words += called(second) + " race in " + (callback.empty() ? phase : callback);
    const char* gets = collide ? ", which meets them in scene order." : ", which gets their events in the order sent.";
    words += !receiver.empty() ? " of " + called(receiver) + gets
             : !reader.empty() ? " of " + called(reader) + ", which depends on their order."
                               : ".";
    if (!differences.empty()) {
        const Difference& it = differences.front();
        words += " At the end of frame " + std::to_string(frame) + (frame == 0 ? " (the load), " : ", ");
        words += it.property == requestedFlagName
                     ? "whether " + called(it.object) + " is enabled from frame " + std::to_string(frame + 1)
                     : called(it.object) + "'s " + inQuotes(it.property);
        words += " is " + it.authored + " with " + called(first) + " first, but " + it.reordered + " with " +
                 called(second) + " first.";
    }
    if (callFrame != frame) {
        words += " Those calls were in frame " + std::to_string(callFrame) + ".";
    }
    if (first != firstSibling || second != secondSibling) {
        words += " The order of the siblings " + called(firstSibling) + " and " + called(secondSibling) +
                 (prefab.empty() ? "" : " in the prefab " + prefab) + " decides it.";
    }
    return words;
}

std::string RaceReport::summary() const {
    const std::string found = races.empty() ? "No race" : counted(races.size(), "race");
    std::string words = found + " found; " + counted(ordersTried, "other order") + " tried.";
    if (moreMayRemain) {
        words += " The search stopped early.";
    }
    if (roundingFrom) {
        words += " In some orders rounding made bodies drift apart from frame " + std::to_string(*roundingFrom) +
                 " on, and those were compared no further.";
    }
    if (!partlyCompared.empty()) {
        words += " Large or deep tables, such as " + partlyCompared + ", were compared only in part.";
    }
    return words;
}

} // namespace fw
