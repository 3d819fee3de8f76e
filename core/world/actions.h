#pragma once

#include "core/world/requests.h"

namespace fw::runtime {

/// Turns an `Action`, which names its objects by id, into a request.
class Actions {
public:
    Actions(const Tree& tree, const Catalog& catalog, Reporter& reporter, HandleChecks& handles, Requests& requests)
        : tree_(tree), catalog_(catalog), reporter_(reporter), handles_(handles), requests_(requests) {}

    void perform(const Action& action, ObjectHandle self, ObjectHandle other); ///< See `WorldServices::perform`.

private:
    std::optional<ObjectHandle> resolveId(const Action& action, const ObjectId& id, ObjectHandle self,
                                          ObjectHandle other);
    void completeIds(Value& value, ObjectHandle self) const;
    void removeNamedComponent(ObjectHandle target, const ComponentRef& reference);

    const Tree& tree_;
    const Catalog& catalog_;
    Reporter& reporter_;
    HandleChecks& handles_;
    Requests& requests_;
};

} // namespace fw::runtime
