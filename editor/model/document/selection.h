#pragma once

#include <framewalk/value.h>

#include <QObject>
#include <unordered_set>

namespace fw {

/// The selected objects, the same in every panel, while editing and while playing. An id may name nothing at
/// the moment shown: a spawned object stays selected while the user steps back past its birth.
class Selection final : public QObject {
    Q_OBJECT

public:
    [[nodiscard]] const std::vector<ObjectId>& ids() const { return ids_; } ///< In the order selected.
    [[nodiscard]] ObjectId current() const { return ids_.empty() ? ObjectId{} : ids_.back(); }
    [[nodiscard]] bool contains(const ObjectId& id) const { return lookup_.contains(id); }
    [[nodiscard]] bool empty() const { return ids_.empty(); }

    void set(std::vector<ObjectId> ids); ///< Repeats are dropped.
    void select(const ObjectId& id) { set({id}); }
    void add(const std::vector<ObjectId>& ids);
    void toggle(const ObjectId& id);
    void clear() { set({}); }

signals:
    void changed();

private:
    std::vector<ObjectId> ids_;
    std::unordered_set<ObjectId> lookup_;
};

} // namespace fw
