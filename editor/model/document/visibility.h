#pragma once

#include <framewalk/value.h>

#include <QObject>
#include <set>

namespace fw {

class ChangedIds;
class SceneDocument;

/// Which objects the user has hidden or locked in the viewport. It is no part of the scene, and a run ignores it.
/// Ids are those of the document's scope.
class Visibility final : public QObject {
    Q_OBJECT

public:
    enum class Flag : std::uint8_t { Hidden, Locked };

    /// It holds for the object's descendants too.
    struct Mark {
        Flag flag = Flag::Hidden;
        std::string scope;
        ObjectId id;

        auto operator<=>(const Mark&) const = default;
    };
    using State = std::set<Mark>;

    [[nodiscard]] const State& state() const { return state_; }
    void replace(State state);

    [[nodiscard]] bool isOwn(const SceneDocument& document, Flag flag, const ObjectId& id) const;
    /// The object or one of its ancestors has the flag.
    [[nodiscard]] bool holds(const SceneDocument& document, Flag flag, const ObjectId& id) const;
    [[nodiscard]] std::vector<ObjectId> idsWith(const SceneDocument& document, Flag flag) const; ///< As their own.

    void set(const SceneDocument& document, Flag flag, const std::vector<ObjectId>& ids, bool on);
    void follow(const ChangedIds& ids);

signals:
    void changed();
    void edited(); ///< After `changed`, unless that came from `replace`.

private:
    void edit(State state);

    State state_;
};

} // namespace fw
