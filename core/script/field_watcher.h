#pragma once

#include <framewalk/world.h>

#include <functional>
#include <memory>

namespace fw::lua {

/// Tells what has changed in the `self` of a world's scripts, however large or deep.
///
/// Each value goes by its path, such as `hp`, `bag[2]` or `stats.speed`. A table's own value is an empty `Fields`, and
/// what is gone has an empty value. A table that is reached twice is listed once, and is then a text that says where.
class FieldWatcher {
public:
    using Report = std::function<void(ComponentHandle script, Fields changes)>;

    explicit FieldWatcher(const World& world);
    FieldWatcher(const FieldWatcher&) = delete;
    FieldWatcher& operator=(const FieldWatcher&) = delete;
    ~FieldWatcher();

    /// Follows that Script component until it ends.
    void add(ComponentHandle script);
    /// Reads all scripts, since a write to a table cannot be seen and any script may hold any table. Reports those that
    /// changed, in the order added. It runs no script. Call it between callbacks.
    void read(const Report& report);
    /// Whether the object of any script that it follows is about to be destroyed.
    [[nodiscard]] bool isAnyMarked() const;

private:
    class Reader;
    std::unique_ptr<Reader> reader_;
};

} // namespace fw::lua
