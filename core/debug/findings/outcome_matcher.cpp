#include "core/debug/findings/outcome_matcher.h"

#include "core/debug/history/record_text.h"
#include "core/scene/references.h"
#include "core/scene/script_data.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace fw {
namespace {

/// Leaves out the digits after each `#` for which `isCounted(text before it)` holds.
template <class IsCounted>
std::string withoutCounts(std::string_view text, IsCounted isCounted) {
    std::string plain;
    bool inNumber = false;
    for (const char letter : text) {
        inNumber = letter == '#' ? isCounted(std::string_view(plain)) : inNumber && letter >= '0' && letter <= '9';
        if (!inNumber || letter == '#') {
            plain += letter;
        }
    }
    return plain;
}

/// The last item of a script's long list that shows only its beginning, as in `(300 in all)`.
const std::string* lengthNoteOf(const ValueList& list) {
    const auto* last = list.empty() ? nullptr : list.back().as<Opaque>();
    return last != nullptr && last->text.ends_with(" in all)") ? &last->text : nullptr;
}

bool sameLength(const ValueList& left, const ValueList& right) {
    const std::string* leftNote = lengthNoteOf(left);
    const std::string* rightNote = lengthNoteOf(right);
    return left.size() == right.size() && (leftNote == nullptr || rightNote == nullptr || *leftNote == *rightNote);
}

/// Whether part of it was left out for its size. Which part that is depends on the order of the items.
bool isCutShort(const Value& value) {
    const auto* list = value.as<ValueList>();
    const auto* fields = value.as<Fields>();
    return value.as<Opaque>() != nullptr || (list != nullptr && std::ranges::any_of(*list, isCutShort)) ||
           (fields != nullptr && std::ranges::any_of(*fields, isCutShort, &Field::value));
}

template <class Items, class Alike>
bool alikeInAnyOrder(const Items& left, const Items& right, const Alike& itemsAlike) {
    if (left.size() != right.size()) {
        return false;
    }
    std::vector<const typename Items::value_type*> unmatched;
    std::transform(right.rbegin(), right.rend(), std::back_inserter(unmatched), [](const auto& it) { return &it; });
    return std::all_of(left.begin(), left.end(), [&](const auto& item) {
        const auto match =
            std::find_if(unmatched.rbegin(), unmatched.rend(), [&](const auto* it) { return itemsAlike(item, *it); });
        if (match == unmatched.rend()) {
            return false;
        }
        unmatched.erase(std::next(match).base());
        return true;
    });
}

} // namespace

bool OutcomeMatcher::operator()(const Value& left, const Value& right) const {
    if (left.data.index() != right.data.index()) {
        const auto a = vectorIn(left);
        const auto b = vectorIn(right);
        return (a && b && vectors(*a, *b)) || left.as<Opaque>() != nullptr || right.as<Opaque>() != nullptr;
    }
    if (const auto* number = left.as<double>()) {
        return left.largeInteger() || right.largeInteger() ? left == right : numbers(*number, *right.as<double>());
    }
    if (const auto* vector = left.as<DVec3>()) {
        return vectors(*vector, *right.as<DVec3>());
    }
    if (const auto* text = left.as<std::string>()) {
        return texts(*text, *right.as<std::string>());
    }
    if (const auto* object = left.as<ObjectRef>()) {
        return objects(object->id, right.as<ObjectRef>()->id);
    }
    if (const auto* list = left.as<ValueList>()) {
        return isCutShort(left) || isCutShort(right) ? sameLength(*list, *right.as<ValueList>())
                                                     : alikeInAnyOrder(*list, *right.as<ValueList>(), *this);
    }
    if (const auto* fields = left.as<Fields>()) {
        const bool cut = isCutShort(left) || isCutShort(right);
        return alikeInAnyOrder(*fields, *right.as<Fields>(), [&](const Field& a, const Field& b) {
            // Keys with spawn numbers can stand for each other, and so can the values that were left out.
            const bool unsure = cut && a.name.find('#') != std::string::npos;
            return texts(a.name, b.name) && (unsure || (*this)(a.value, b.value));
        });
    }
    return left == right;
}

std::pair<std::string, std::string> OutcomeMatcher::describe(const Value& left, const Value& right) const {
    const auto withPlaces = [](const Value& value, const Outcome& outcome) {
        return valueText(value, [&](const ObjectId& id) {
            const auto place = outcome.placeOfSpawn(id);
            return place ? id + " at " + valueText(widen(*place)) : id;
        });
    };
    for (const Digits digits : {Digits::Rounded, Digits::Exact}) {
        if (std::pair texts{valueText(left, digits), valueText(right, digits)}; texts.first != texts.second) {
            return texts;
        }
    }
    return {withPlaces(left, left_), withPlaces(right, right_)};
}

bool OutcomeMatcher::numbers(double left, double right, bool isFloat) const {
    if (left == right || (std::isnan(left) && std::isnan(right))) {
        return true;
    }
    const double size = std::min(std::abs(left), std::abs(right));
    // Counts must be equal. But a large float is always whole.
    const bool counts = left == std::floor(left) && right == std::floor(right) && !(isFloat && size > 0x1p22);
    return !counts && std::abs(left - right) <= 1e-4 + size * roundings_ * std::numeric_limits<float>::epsilon();
}

bool OutcomeMatcher::vectors(DVec3 left, DVec3 right) const {
    return numbers(left.x, right.x, true) && numbers(left.y, right.y, true) && numbers(left.z, right.z, true);
}

/// Spawns are counted in the order made, and so are the tables and functions that a script turns into text.
bool OutcomeMatcher::texts(std::string_view left, std::string_view right) const {
    const Scene* scene = left_.history().sceneIn(left_.history().lastFrame());
    // The prefabs of earlier scenes can still be spawned, but the history may have forgotten their names.
    const bool hasChanged = scene != nullptr && left_.history().scenes().back().request;
    const auto isCounted = [scene, hasChanged](std::string_view before) {
        return (hasChanged && !before.empty() && before.back() != ' ') || before.ends_with("table: ") ||
               before.ends_with("function: ") || before.ends_with("thread: ") ||
               (scene != nullptr && std::ranges::any_of(scene->prefabs, [&](const Prefab& prefab) {
                    return before.ends_with(prefab.name);
                }));
    };
    return left == right || withoutCounts(left, isCounted) == withoutCounts(right, isCounted);
}

/// Two spawns of one prefab are told apart by where they are.
bool OutcomeMatcher::objects(const ObjectId& left, const ObjectId& right) const {
    if (prefabOfSpawnedId(left).empty() || withoutSpawnNumber(left) != withoutSpawnNumber(right)) {
        return left == right;
    }
    const auto leftPlace = left_.placeOfSpawn(left);
    const auto rightPlace = right_.placeOfSpawn(right);
    if (!leftPlace || !rightPlace) {
        return !leftPlace && !rightPlace;
    }
    // Wide, since what its ancestors may differ by adds up.
    return glm::distance(*leftPlace, *rightPlace) <= 0.01F + 1e-4F * glm::length(*leftPlace);
}

} // namespace fw
