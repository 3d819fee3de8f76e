#pragma once

#include <framewalk/detail/dispatch.h>
#include <framewalk/property.h>
#include <framewalk/scene.h>

#include <array>
#include <new>

// A component is a copyable struct with a static `describe()` and any of these members:
//
//     init, beginStep, onOutside, endStep, draw, destroy   (Object& self)
//     update, fixedUpdate                                  (Object& self, float seconds)
//     onEvent                                              (Object& self, const Event& event)
//     onAlarm                                              (Object& self, int slot)
//     onKey, onKeyPress, onKeyRelease                      (Object& self, std::string_view key)
//     onMouse                                              (Object& self, const MouseInput& mouse)
//     onCollision                                          (Object& self, ObjectHandle other)
//
// Make a callback const if it leaves the component alone: recording it is then cheaper.
//
// One that decides at run time which callbacks it has provides these two instead:
//
//     CallbackSet callbacks() const;                Asked once, when it is created.
//     void onCall(Object& self, const Call& call);
//
// Optional, and not in the trace:
//
//     void attach(Object& self, std::uint16_t index);   On creation, before `callbacks` and any `init`.
//     void detach(Object& self);                        Just before its memory is freed.
//     Fields inspect(const Object& self) const;         State beyond its properties, for the debugger.

namespace fw {

namespace detail {

struct ComponentOps {
    const std::type_info* identity = nullptr;
    std::size_t size = 0;
    std::size_t alignment = 0;
    bool trivial = false; ///< It can be copied as bytes and needs no destructor.
    void (*construct)(void* at) = nullptr;
    void (*copy)(void* at, const void* from) = nullptr;
    void (*relocate)(void* at, void* from) = nullptr;
    void (*destruct)(void* at) = nullptr;
    void (*attach)(void* it, Object& self, std::uint16_t index) = nullptr;
    void (*detach)(void* it, Object& self) = nullptr;
    CallbackSet (*callbacks)(const void* it) = nullptr;
    Fields (*inspect)(const void* it, const Object& self) = nullptr;
    CallbackSet implemented;
    CallbackSet mutating;
    std::array<void (*)(void*, Object&, const Call&), callbackCount> callOne{};
    std::array<void (*)(ListCursor&, const Call&), callbackCount> callRun{};
};

template <Callback Which, class T>
void addCallback(ComponentOps& ops) {
    if constexpr (implements<Which, T>) {
        ops.implemented.add(Which);
        if constexpr (!implements<Which, const T>) {
            ops.mutating.add(Which);
        }
        ops.callOne[static_cast<std::size_t>(Which)] = &callOne<Which, T>;
        if constexpr (Which == Callback::BeginStep || Which == Callback::FixedUpdate || Which == Callback::Update ||
                      Which == Callback::EndStep || Which == Callback::Draw) {
            ops.callRun[static_cast<std::size_t>(Which)] = &callRun<Which, T>;
        }
    }
}

template <class T>
ComponentOps opsOf() {
    static_assert(alignof(T) <= alignof(std::max_align_t), "A component cannot be over-aligned");
    static_assert(std::is_copy_constructible_v<T>, "Spawning copies a component from its prefab");
    ComponentOps ops;
    ops.identity = &typeid(T);
    ops.size = sizeof(T);
    ops.alignment = alignof(T);
    ops.trivial = std::is_trivially_copyable_v<T>;
    ops.construct = [](void* at) { new (at) T{}; };
    ops.copy = [](void* at, const void* from) { new (at) T(*static_cast<const T*>(from)); };
    ops.relocate = [](void* at, void* from) {
        new (at) T(std::move(*static_cast<T*>(from)));
        static_cast<T*>(from)->~T();
    };
    ops.destruct = [](void* at) { static_cast<T*>(at)->~T(); };
    if constexpr (requires { &T::attach; }) {
        ops.attach = [](void* it, Object& self, std::uint16_t index) { static_cast<T*>(it)->attach(self, index); };
    }
    if constexpr (requires { &T::detach; }) {
        ops.detach = [](void* it, Object& self) { static_cast<T*>(it)->detach(self); };
    }
    if constexpr (requires { &T::callbacks; }) {
        ops.callbacks = [](const void* it) { return static_cast<const T*>(it)->callbacks(); };
    }
    if constexpr (requires { &T::inspect; }) {
        ops.inspect = [](const void* it, const Object& self) { return static_cast<const T*>(it)->inspect(self); };
    }
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        (addCallback<static_cast<Callback>(Index), T>(ops), ...);
    }
    (std::make_index_sequence<callbackCount>{});
    return ops;
}

} // namespace detail

/// A component's one declaration, from which files, schema, inspector, scripts and history derive.
struct ComponentType {
    std::string name;
    std::string help;
    std::string category; ///< Its group in menus.
    bool single = false;  ///< An object has at most one.
    std::vector<PropertyInfo> properties;
    std::uint16_t index = 0; ///< In its registry.
    detail::ComponentOps ops;

    [[nodiscard]] const PropertyInfo* findProperty(std::string_view propertyName) const;

    /// Sets each valid property that `data` lists on `component`, which is of this type.
    void apply(const ComponentData& data, void* component) const;

    /// The component that `data` describes. `T` must be this type.
    template <class T>
    [[nodiscard]] T decode(const ComponentData& data) const {
        T decoded{};
        apply(data, &decoded);
        return decoded;
    }
};

/// Made by `component`, and returned from `describe`.
class ComponentBuilder {
public:
    ComponentBuilder(std::string name, std::vector<PropertyInfo> properties);

    ComponentBuilder& help(std::string text);
    ComponentBuilder& category(std::string text);
    ComponentBuilder& single();

    [[nodiscard]] const ComponentType& type() const { return type_; }

private:
    ComponentType type_;
};

template <class... Properties>
[[nodiscard]] ComponentBuilder component(std::string name, const Properties&... properties) {
    return ComponentBuilder(std::move(name), {properties.info()...});
}

} // namespace fw
