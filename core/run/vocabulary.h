#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <limits>
#include <map>
#include <optional>
#include <string>

namespace fw {

/// Stands for one of an engine's names. It carries the role too, which is all that most code asks about.
template <class Role>
struct NameId {
    std::uint16_t index = 0;
    Role role = Role::Other;

    bool operator==(const NameId&) const = default;
    bool operator==(Role other) const { return role == other; }
};

/// An engine's names of one kind, in the order added. An `Entry` has a `name` and a `role`. Entries never move.
template <class Entry>
class Vocabulary {
public:
    using Role = decltype(Entry::role);
    using Id = NameId<Role>;

    static constexpr std::size_t mostNames = std::numeric_limits<std::uint16_t>::max();

    /// A name that is known keeps its entry. Past `mostNames`, all new names share one entry.
    Id add(Entry entry) {
        if (const auto known = find(entry.name)) {
            return *known;
        }
        if (entries_.size() > mostNames) {
            return idAt(mostNames);
        }
        if (entries_.size() == mostNames) {
            entry = {.name = "(too many names)"};
        }
        indexes_.emplace(entry.name, entries_.size());
        entries_.push_back(std::move(entry));
        return idAt(entries_.size() - 1);
    }

    /// Adds it, or replaces the entry of that name. Only before a run has begun: an id must not change its meaning.
    void set(const Entry& entry) { entries_[add(entry).index] = entry; }

    [[nodiscard]] std::optional<Id> find(std::string_view name) const {
        const auto found = indexes_.find(name);
        return found == indexes_.end() ? std::nullopt : std::optional(idAt(found->second));
    }

    [[nodiscard]] std::optional<Id> firstWith(Role role) const {
        const auto found = std::ranges::find(entries_, role, &Entry::role);
        return found == entries_.end() ? std::nullopt : find(found->name);
    }

    [[nodiscard]] Id idAt(std::size_t index) const { return {static_cast<std::uint16_t>(index), entries_[index].role}; }
    [[nodiscard]] const Entry& operator[](Id id) const { return entries_[id.index]; }
    [[nodiscard]] const Entry& operator[](std::size_t index) const { return entries_[index]; }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] auto begin() const { return entries_.begin(); }
    [[nodiscard]] auto end() const { return entries_.end(); }

private:
    std::deque<Entry> entries_;
    std::map<std::string, std::size_t, std::less<>> indexes_;
};

} // namespace fw
