#pragma once

#include "core/script/declarations.h"
#include "core/world/reporter.h"

namespace fw::lua {

class ScriptSystem;
struct Instance;

/// Puts values from outside into a script's `self`: those of its scene, of its spawn and of a `set`.
class PropertySetter {
public:
    explicit PropertySetter(ScriptSystem& system) : system_(system) {}

    /// The new `self` is on top of the stack, and holds what the script wrote in `properties`.
    void initialize(Instance& instance, const Declarations& declared, const Fields& given);
    /// Carries out a `set`. Warns of a field that the script does not have, and of a value of another type than
    /// declared.
    void set(Instance& instance, const Declarations& declared, const Fields& fields);

    /// Whether something waits for all objects of a load or a spawn to be there.
    [[nodiscard]] bool hasWaiting() const { return hasWaiting_; }
    void finishWaiting();

private:
    /// A property that names objects.
    struct Reference {
        Instance* instance;
        ComponentHandle owner; ///< Differs from the instance's if that has been destroyed.
        std::string property;
        /// One or a list. An `ObjectRef` was picked in the scene; a text is an id as written in code.
        Value targets;
        ObjectHandle from; ///< Null for whole ids.
    };
    /// The properties of a spawn are for all Scripts of its root, so each need only be declared by one.
    struct Spawn {
        ObjectHandle root;
        runtime::Reporter::Attribution attribution;
        std::vector<std::string> given; ///< Those that its first Script does not declare.
        std::set<std::string> declared{};
    };

    void setFromScene(Instance& instance, const Declaration& declared, const Value* given);
    [[nodiscard]] bool setFromSpawn(Instance& instance, const Declaration& declared,
                                    const runtime::SpawnProperties& spawn);
    void store(Instance& instance, const std::string& name, const Value& value, const Value& given, ObjectHandle from);
    void pushLike(const std::string& name, const Value& value, ObjectHandle from);
    void pushObjectsOf(const Value& targets, ObjectHandle from);
    void noteSpawn(ObjectHandle root, const runtime::SpawnProperties& spawn, const Declarations& declared);
    void reportUndeclared(const Spawn& spawn);

    ScriptSystem& system_;
    bool hasWaiting_ = false;
    std::vector<Reference> unresolved_;
    std::vector<Spawn> spawns_;
};

} // namespace fw::lua
