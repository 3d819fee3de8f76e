#pragma once

#include <framewalk/component.h>

#include <deque>

namespace fw {

class WorldServices;
class System;

/// The component types that scenes may use. It must outlive the worlds made with it, and stay as it is
/// while they run.
class Registry {
public:
    using SystemFactory = std::unique_ptr<System> (*)(WorldServices&);

    /// Holds every built-in component.
    [[nodiscard]] static Registry withBuiltIns();

    /// Refuses a name that is taken.
    template <class T>
    Result<void> add() {
        ComponentType type = T::describe().type();
        type.ops = detail::opsOf<T>();
        return add(std::move(type));
    }
    Result<void> add(ComponentType type);

    [[nodiscard]] const ComponentType* find(std::string_view name) const;
    [[nodiscard]] const ComponentType* find(const std::type_info& identity) const;
    [[nodiscard]] const std::deque<ComponentType>& types() const { return types_; }

    /// For the library's own use: each world gets one of each system.
    void addSystem(SystemFactory factory) { systems_.push_back(factory); }
    [[nodiscard]] const std::vector<SystemFactory>& systems() const { return systems_; }

private:
    std::deque<ComponentType> types_;
    std::vector<SystemFactory> systems_;
};

} // namespace fw
