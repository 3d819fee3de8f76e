// Finds the assignments that may go to a copy, and routes them through `writeThrough`.

#include "core/script/assignments.h"
#include "core/script/source_edits.h"
#include "core/script/write_through.h"

#include <framewalk/registry.h>

#include <algorithm>
#include <set>

namespace fw::lua {
namespace {

/// The names of the fields that a read copies: vectors and tables.
std::set<std::string_view> copiedFieldNames(const Registry* registry) {
    using enum PropertyKind;
    std::set<std::string_view> names{"position",      "rotation",      "scale",
                                     "worldPosition", "worldRotation", "previousPosition"};
    if (registry == nullptr) {
        return names;
    }
    for (const ComponentType& type : registry->types()) {
        for (const PropertyInfo& property : type.properties) {
            if (std::ranges::count(std::array{Vector, Rect, Callbacks, Rules, Fields}, property.kind) > 0) {
                names.insert(property.name);
            }
        }
    }
    return names;
}

class WriteThroughRewriter {
public:
    WriteThroughRewriter(std::string_view source, const Registry* registry)
        : tokens_(source), edits_(source, tokens_), copied_(copiedFieldNames(registry)),
          function_(tokens_.unusedName("_through")) {}

    WriteThroughSource rewrite() {
        for (const Assignment& assignment : findAssignments(tokens_)) {
            // A `function` statement takes names only, and no property holds a function.
            if (const Path& target = assignment.target;
                !target.suffixes.empty() && tokens_.text(target.token - 1) != "function") {
                route(target, target.suffixes.size() - 1, target.suffixes.back());
            }
        }
        return {edits_.apply(), function_};
    }

private:
    /// The first `count` suffixes of `path` lead to a value, in which `next` is the following step of the write.
    /// Each proxy costs a call, so `grid[i][j] = 0` in numeric loops and `self.items[n] = it` get none.
    void route(const Path& path, std::size_t count, const Suffix& next) {
        for (std::size_t index = count; index-- > 0;) {
            const Suffix& suffix = path.suffixes[index];
            if (mayCopy(suffix, index + 1 < count ? path.suffixes[index + 1] : next)) {
                edits_.insertBefore(path.token, " " + function_ + "(");
                edits_.insertBefore(suffix.token, ",\"" + describeOwner(path, index) + "\")");
            }
            if (suffix.isCall()) {
                return;
            }
        }
        for (const Path& inner : path.inner) {
            route(inner, inner.suffixes.size(), count > 0 ? path.suffixes.front() : next);
        }
    }

    [[nodiscard]] bool mayCopy(const Suffix& suffix, const Suffix& next) const {
        switch (suffix.kind) {
        case Suffix::Kind::Field:
            return copied_.contains(suffix.name);
        case Suffix::Kind::Method:
            return suffix.name == "get";
        case Suffix::Kind::TextKey:
            return next.kind != Suffix::Kind::Field || next.name == "x" || next.name == "y" || next.name == "z";
        default:
            return false;
        }
    }

    /// What comes before that suffix, as Lua's messages name it.
    [[nodiscard]] std::string describeOwner(const Path& path, std::size_t suffix) const {
        if (suffix > 0) {
            const Suffix& last = path.suffixes[suffix - 1];
            return tokens_.text(last.token) == "." ? " (field '" + std::string(last.name) + "')" : "";
        }
        constexpr std::array<const char*, 3> kinds{" (global '", " (local '", " (upvalue '"};
        return path.start == Path::Start::Parentheses
                   ? ""
                   : kinds[static_cast<std::size_t>(path.start)] + std::string(tokens_.text(path.token)) + "')";
    }

    Tokens tokens_;
    SourceEdits edits_;
    std::set<std::string_view> copied_;
    std::string function_;
};

} // namespace

WriteThroughSource withWritesThrough(std::string_view source, const Registry* registry) {
    return WriteThroughRewriter(source, registry).rewrite();
}

} // namespace fw::lua
