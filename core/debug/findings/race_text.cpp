#include "core/base/text.h"
#include "core/debug/findings/outcome.h"
#include "core/debug/findings/races.h"

#include <algorithm>
#include <set>

namespace fw {

std::string differenceText(const Difference& difference, FrameNumber frame, const std::string& object,
                           const std::string& first, const std::string& second) {
    const std::string value = difference.property == nextSceneName ? "the next scene"
                              : difference.property == requestedFlagName
                                  ? "whether " + object + " is enabled from frame " + std::to_string(frame + 1)
                                  : (object.empty() ? "" : object + "'s ") + inQuotes(difference.property);
    return "At the end of frame " + std::to_string(frame) + (frame == 0 ? " (the load), " : ", ") + value + " is " +
           difference.authored + " with " + first + " first, but " + difference.reordered + " with " + second +
           " first.";
}

std::string Race::text(Ids ids) const {
    std::set<ObjectId> mentioned;
    const auto called = [&](const ObjectId& id) {
        const auto found = names.find(id);
        if (found == names.end() || found->second == id) {
            return id;
        }
        const auto isNamesake = [&](const auto& it) { return it.first != id && it.second == found->second; };
        const bool withId = (ids == Ids::AtFirstMention && mentioned.insert(id).second) ||
                            std::any_of(names.begin(), names.end(), isNamesake);
        return found->second + (withId ? " (" + id + ")" : "");
    };
    std::string words = called(first) + " and ";
    words += called(second) + " race in " + (callback.empty() ? phase : callback);
    const char* gets = collide ? ", which meets them in scene order." : ", which gets their events in the order sent.";
    words += !receiver.empty() ? " of " + called(receiver) + gets
             : !reader.empty() ? " of " + called(reader) + ", which depends on their order."
                               : ".";
    if (!differences.empty()) {
        const std::string object = called(differences.front().object);
        words += " " + differenceText(differences.front(), frame, object, called(first), called(second));
    }
    if (callFrame != frame) {
        words += " Those calls were in frame " + std::to_string(callFrame) + ".";
    }
    if (first != firstSibling || second != secondSibling) {
        words += " The order of the siblings " + called(firstSibling) + " and " + called(secondSibling) +
                 (prefab.empty() ? "" : " in the prefab " + prefab) + " decides it.";
    }
    return words + (scene.empty() ? "" : " This is in the scene " + scene + ".");
}

std::string RaceReport::summary() const {
    const std::string found = races.empty() ? "No race" : counted(races.size(), "race");
    std::string words = found + " found; " + counted(ordersTried, "other order") + " tried.";
    if (ordersTried == 0 && !moreMayRemain) {
        words += " Nothing was compared, since no object has a sibling.";
    }
    if (sparedOrders) {
        words += " The others only move objects that use no value of each other's.";
    }
    for (const std::string& limit : limits()) {
        words += " " + limit;
    }
    return words;
}

std::vector<std::string> RaceReport::limits() const {
    std::vector<std::string> sentences;
    if (moreMayRemain) {
        sentences.emplace_back("The search stopped early.");
    }
    if (rerunStop) {
        sentences.push_back("Another order was compared only up to frame " + std::to_string(rerunStop->frame) +
                            ", in which " + rerunStop->text + ".");
    }
    if (roundingFrom) {
        sentences.push_back("In some orders rounding made bodies drift apart from frame " +
                            std::to_string(*roundingFrom) + " on, and those were compared no further.");
    }
    if (!partlyCompared.empty()) {
        sentences.push_back("Large or deep tables, such as " + partlyCompared + ", were compared only in part.");
    }
    return sentences;
}

} // namespace fw
