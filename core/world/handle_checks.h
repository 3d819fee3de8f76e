#pragma once

#include "core/world/reporter.h"

namespace fw::runtime {

/// Checks the handles that a user's code passes in, and warns of those that are stale or used too early or too late.
class HandleChecks {
public:
    HandleChecks(const Tree& tree, const CallStack& stack, const Catalog& catalog, Reporter& reporter)
        : tree_(tree), stack_(stack), catalog_(catalog), reporter_(reporter) {}

    // See the functions of `WorldServices` with these names.
    Object* require(ObjectHandle handle, std::string_view use);
    const ComponentType* requireComponent(ComponentHandle handle, std::string_view use);

    void explainStale(ComponentHandle handle, std::string_view use);         ///< Warns of a handle known to be stale.
    [[nodiscard]] const ComponentType* typeOf(ComponentHandle handle) const; ///< Null if it is stale.
    /// The same, but a component may still use itself after it has been removed, until its callback returns.
    [[nodiscard]] const ComponentType* usableType(ComponentHandle handle) const;

private:
    [[nodiscard]] bool isPastItsDestroy(ComponentHandle handle) const;

    const Tree& tree_;
    const CallStack& stack_;
    const Catalog& catalog_;
    Reporter& reporter_;
};

} // namespace fw::runtime
