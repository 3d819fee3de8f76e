#include "serialization/trace/field_patch.h"

#include "core/run/values.h"

#include <charconv>

namespace fw {
namespace {

std::string pathStep(std::string_view name) {
    std::string step;
    for (const char letter : name) {
        step += letter == '~' ? "~0" : letter == '/' ? "~1" : std::string(1, letter);
    }
    return step;
}

bool addFieldChanges(const Fields& from, const Fields& to, const std::string& prefix, Fields& patch);

void addChanges(const Value& from, const Value& to, const std::string& path, Fields& patch) {
    const auto* oldList = from.as<ValueList>();
    const auto* newList = to.as<ValueList>();
    if (oldList != nullptr && newList != nullptr && oldList->size() == newList->size()) {
        for (std::size_t index = 0; index < newList->size(); ++index) {
            if (!sameValue((*oldList)[index], (*newList)[index])) {
                addChanges((*oldList)[index], (*newList)[index], path + '/' + std::to_string(index), patch);
            }
        }
    } else if (from.as<Fields>() == nullptr || to.as<Fields>() == nullptr ||
               !addFieldChanges(*from.as<Fields>(), *to.as<Fields>(), path + '/', patch)) {
        patch.push_back({path, to});
    }
}

/// False, with nothing added, if the names differ or a changed one is there twice.
bool addFieldChanges(const Fields& from, const Fields& to, const std::string& prefix, Fields& patch) {
    if (!std::ranges::equal(from, to, {}, &Field::name, &Field::name)) {
        return false;
    }
    const std::size_t sizeBefore = patch.size();
    for (std::size_t index = 0; index < to.size(); ++index) {
        if (sameValue(from[index].value, to[index].value)) {
            continue;
        }
        if (findField(to, to[index].name) != &to[index].value) {
            patch.resize(sizeBefore);
            return false;
        }
        addChanges(from[index].value, to[index].value, prefix + pathStep(to[index].name), patch);
    }
    return true;
}

Value* valueAt(Fields* fields, std::string_view path) {
    for (ValueList* list = nullptr;;) {
        const std::string_view step = path.substr(0, path.find('/'));
        Value* value = nullptr;
        if (fields != nullptr) {
            const auto found =
                std::ranges::find_if(*fields, [&](const Field& it) { return pathStep(it.name) == step; });
            value = found != fields->end() ? &found->value : nullptr;
        } else if (std::size_t index = 0;
                   list != nullptr &&
                   std::from_chars(step.data(), step.data() + step.size(), index).ec == std::errc() &&
                   index < list->size()) {
            value = &(*list)[index];
        }
        if (value == nullptr || step.size() == path.size()) {
            return value;
        }
        path.remove_prefix(step.size() + 1);
        fields = value->as<Fields>();
        list = value->as<ValueList>();
    }
}

} // namespace

std::optional<Fields> patchBetween(const Fields& from, const Fields& to) {
    Fields patch;
    return addFieldChanges(from, to, {}, patch) ? std::optional(std::move(patch)) : std::nullopt;
}

void applyPatch(Fields& fields, const Fields& patch) {
    constexpr std::ptrdiff_t mostSteps = 32; // Or patch upon patch could nest a value without end.
    for (const Field& change : patch) {
        Value* value = std::ranges::count(change.name, '/') < mostSteps ? valueAt(&fields, change.name) : nullptr;
        if (value != nullptr) {
            *value = change.value;
        } else {
            setField(fields, change.name, change.value);
        }
    }
}

} // namespace fw
