#pragma once

#include <framewalk/comments.h>
#include <framewalk/lifecycle.h>
#include <framewalk/transform.h>

#include <string>
#include <variant>
#include <vector>

namespace fw {

/// An object's id in its scene or prefab. Unlike a handle it survives saving and undo.
using ObjectId = std::string;

/// sRGB.
struct Color {
    std::uint8_t red = 255;
    std::uint8_t green = 255;
    std::uint8_t blue = 255;

    [[nodiscard]] static std::optional<Color> fromHex(std::string_view text); ///< `#rrggbb`
    [[nodiscard]] std::string hex() const;
    bool operator==(const Color&) const = default;
};

/// Empty for no object. Resolve it with `World::resolve`.
struct ObjectRef {
    ObjectId id;
    bool operator==(const ObjectRef&) const = default;
};

struct PrefabRef {
    std::string name;
    bool operator==(const PrefabRef&) const = default;
};

/// UTF-8, with `/`, relative to the scene file.
struct FilePath {
    std::string path;
    bool operator==(const FilePath&) const = default;
};

/// Part of a file that this build cannot interpret. Only the file's reader and writer look inside.
struct Opaque {
    std::string text;
    bool operator==(const Opaque&) const = default;
};

struct Value;
struct Field;
struct Rule;
using ValueList = std::vector<Value>;
using Fields = std::vector<Field>;
using RuleList = std::vector<Rule>;

/// A property's, a script field's or an event's value. A choice is held as its name.
struct Value {
    using Variant = std::variant<std::monostate, bool, double, std::string, DVec3, DVec4, Color, ObjectRef, PrefabRef,
                                 FilePath, CallbackSet, RuleList, ValueList, Fields, Opaque>;
    Variant data;

    Value();
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    Value(bool value);
    Value(int value);
    Value(std::int64_t value); ///< `data` holds the nearest `double`, and `integer` gives it back exactly.
    Value(double value);
    Value(const char* value);
    Value(std::string value);
    Value(DVec3 value);
    Value(DVec4 value);
    Value(Color value);
    Value(ObjectRef value);
    Value(PrefabRef value);
    Value(FilePath value);
    Value(CallbackSet value);
    Value(RuleList value);
    Value(ValueList value);
    Value(Fields value);
    Value(Opaque value);

    [[nodiscard]] bool empty() const { return data.index() == 0; }

    /// Null if it holds another type.
    template <class T>
    [[nodiscard]] const T* as() const {
        return std::get_if<T>(&data);
    }
    template <class T>
    [[nodiscard]] T* as() {
        return std::get_if<T>(&data);
    }

    /// Exact, for any whole number that fits.
    [[nodiscard]] std::optional<std::int64_t> integer() const;
    /// The same, but only for a number that was made from an integer of 2^53 or more in size, which a `double` may
    /// round.
    [[nodiscard]] std::optional<std::int64_t> largeInteger() const;

    bool operator==(const Value& other) const;

private:
    std::int64_t integer_ = 0; ///< It counts only while `data` holds the `double` nearest to it.
};

struct Field {
    std::string name;
    Value value;
    bool operator==(const Field&) const = default;
};

[[nodiscard]] const Value* findField(const Fields& fields, std::string_view name);
void setField(Fields& fields, std::string_view name, Value value);
void eraseField(Fields& fields, std::string_view name);

/// A component of a known object: its index, or its id.
using ComponentRef = std::variant<int, std::string>;

/// A request as data. Each kind reads only its own arguments; see docs/formats.md.
struct Action {
    ActionKind kind = ActionKind::Enable;
    ObjectId target{}; ///< Empty for the object itself.
    std::string prefab{};
    ObjectId parent{}; ///< Empty for the top level.
    std::optional<DVec3> position{};
    std::optional<bool> enabled{};
    bool keepChildren = false;
    ComponentRef component = 0;
    std::string event{};
    Value value{};
    int slot = 0;
    int frames = 0;
    std::optional<DVec3> rotation{};
    std::optional<DVec3> scale{};
    Fields properties{}; ///< For `set`, those of `component`; for a spawn, those that the root's Script declares.
    std::string scene{}; ///< A path from the project's folder. Empty for the running scene.

    bool operator==(const Action&) const = default;
};

/// All that are given must hold.
struct Conditions {
    std::optional<FrameNumber> frame;
    std::optional<FrameNumber> every;
    std::optional<std::string> event;
    std::optional<int> slot;
    std::optional<std::string> key;
    Fields unknown;

    bool operator==(const Conditions&) const = default;
};

struct Rule {
    Callback on = Callback::Update;
    Conditions when;
    Action action;
    Fields unknown;
    Comments comments{};

    bool operator==(const Rule&) const = default;
};

/// The double that prints as the float does: 0.1f gives 0.1.
[[nodiscard]] double widen(float number);
[[nodiscard]] DVec3 widen(Vec3 vector);
[[nodiscard]] DVec4 widen(Vec4 vector);

} // namespace fw
