#pragma once

#include <framewalk/scene.h>

#include <QStringList>
#include <bitset>

namespace fw {

/// What `is:` can ask for. Several may hold of one object.
enum class Trait : std::uint8_t {
    Enabled,
    Disabled,
    Off,
    Instance,
    Pending,
    Marked,
    Changing,
    Deleted,
    Persistent,
    Hidden,
    Locked
};
inline constexpr std::array<const char*, 11> traitNames{"enabled",    "disabled", "off",      "instance",
                                                        "pending",    "marked",   "changing", "deleted",
                                                        "persistent", "hidden",   "locked"};

class Traits {
public:
    Traits& set(Trait trait, bool holds = true) {
        bits_.set(static_cast<std::size_t>(trait), holds);
        return *this;
    }
    [[nodiscard]] bool sharesAny(Traits other) const { return (bits_ & other.bits_).any(); }

private:
    std::bitset<traitNames.size()> bits_;
};

/// What is typed into the tree's search field. Every word must hold: `lamp` is part of a name or a whole id,
/// `t:mesh` the start of a component's type, `tag:enemy` of a tag, and `is:disabled` of a trait. Case does not matter.
class TreeQuery {
public:
    TreeQuery() = default;
    explicit TreeQuery(const QString& text);

    [[nodiscard]] bool empty() const { return words_.empty() && types_.empty() && tags_.empty() && traits_.empty(); }
    /// `object` gives the components and the tags, and is null if they are unknown.
    [[nodiscard]] bool matches(std::string_view id, std::string_view name, const SceneObject* object,
                               Traits traits) const;

private:
    struct Word {
        std::string typed;
        std::string folded;
    };

    std::vector<Word> words_;
    std::vector<std::string> types_;
    std::vector<std::string> tags_;
    std::vector<Traits> traits_; ///< Each holds the traits that a word could be the start of.
};

} // namespace fw
