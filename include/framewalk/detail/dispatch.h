#pragma once

// How the world calls a component. Not part of the API: plugins are rebuilt for each release.

#include <framewalk/detail/prefetch.h>
#include <framewalk/object.h>

#include <cstring>
#include <type_traits>

namespace fw::detail {

struct ObjectAccess {
    /// Component headers start in the padding at the end of `Object`, so that a small object fits a cache line.
    static constexpr std::size_t headerOffset = offsetof(Object, componentCount_) + sizeof(std::uint16_t);

    static ComponentHeader& header(const Object& object, std::size_t index) {
        return *reinterpret_cast<ComponentHeader*>(bytes(object) + headerOffset + index * sizeof(ComponentHeader));
    }
    static void* component(const Object& object, std::size_t index) {
        return bytes(object) + header(object, index).offset;
    }
    static std::byte* bytes(const Object& object) { return reinterpret_cast<std::byte*>(const_cast<Object*>(&object)); }
    static std::uint16_t& flags(Object& object) { return object.flags_; }
    static std::uint16_t flags(const Object& object) { return object.flags_; }
    static std::uint32_t slot(const Object& object) { return object.slot_; }
    static Object* create(void* block, World& world, std::uint32_t slot, const Transform& transform,
                          std::uint16_t componentCount);
};

/// One component in a packed list.
struct ListEntry {
    Object* object;
    std::uint32_t slot;
    std::uint16_t index;
    std::uint16_t type;
};

/// A place in a packed list. A callback may lower `end` to stop the loop.
struct ListCursor {
    const ListEntry* at = nullptr;
    const ListEntry* end = nullptr;
    /// While not null, every entry from here through `at` has had its call begun. That spares the loop a counter.
    const ListEntry* firstCalled = nullptr;
    std::uint64_t earlierCalls = 0;

    [[nodiscard]] std::uint64_t callsBegun() const {
        return earlierCalls + (firstCalled != nullptr ? static_cast<std::uint64_t>(at - firstCalled) + 1 : 0);
    }
    void countCalls() {
        earlierCalls = callsBegun();
        firstCalled = nullptr;
    }
};

/// Whether the running phase visits the object at all.
inline bool isVisited(const Object& object) {
    return (ObjectAccess::flags(object) & (EnabledFlag | HiddenFlag)) == EnabledFlag;
}

/// False for a component that is not initialised, has failed or is removed, or whose object is culled.
inline bool isCallable(const Object& object, std::size_t index) {
    return ObjectAccess::header(object, index).state == static_cast<unsigned>(ComponentState::Live) &&
           (ObjectAccess::flags(object) & CulledFlag) == 0;
}

/// Calls the member of that name, if `T` has one. The return type tells whether it has.
template <Callback Which, class T>
auto callMember([[maybe_unused]] T& it, [[maybe_unused]] Object& self, [[maybe_unused]] const Call& call) {
    // NOLINTBEGIN(bugprone-macro-parentheses)
#define FRAMEWALK_TRY(callback, expression)                                                                            \
    if constexpr (Which == Callback::callback && requires { expression; }) {                                           \
        expression;                                                                                                    \
        return std::true_type{};                                                                                       \
    } else
    // NOLINTEND(bugprone-macro-parentheses)
    // clang-format off
    FRAMEWALK_TRY(Init, it.init(self))
    FRAMEWALK_TRY(OnEvent, it.onEvent(self, *call.event))
    FRAMEWALK_TRY(BeginStep, it.beginStep(self))
    FRAMEWALK_TRY(OnAlarm, it.onAlarm(self, call.slot))
    FRAMEWALK_TRY(OnKey, it.onKey(self, call.key))
    FRAMEWALK_TRY(OnKeyPress, it.onKeyPress(self, call.key))
    FRAMEWALK_TRY(OnKeyRelease, it.onKeyRelease(self, call.key))
    FRAMEWALK_TRY(OnMouse, it.onMouse(self, *call.mouse))
    FRAMEWALK_TRY(FixedUpdate, it.fixedUpdate(self, call.seconds))
    FRAMEWALK_TRY(OnCollision, it.onCollision(self, call.other))
    FRAMEWALK_TRY(Update, it.update(self, call.seconds))
    FRAMEWALK_TRY(OnOutside, it.onOutside(self))
    FRAMEWALK_TRY(EndStep, it.endStep(self))
    FRAMEWALK_TRY(Draw, it.draw(self))
    FRAMEWALK_TRY(Destroy, it.destroy(self))
    if constexpr (requires { it.onCall(self, call); }) {
        it.onCall(self, call);
        return std::true_type{};
    } else {
        return std::false_type{};
    }
    // clang-format on
#undef FRAMEWALK_TRY
}

template <Callback Which, class T>
inline constexpr bool implements =
    decltype(callMember<Which>(std::declval<T&>(), std::declval<Object&>(), std::declval<const Call&>()))::value;

/// Specialise it to do work around calls to components of that type. One serves a whole run of calls.
template <class T>
struct CallScope {};

template <Callback Which, class T>
void callOne(void* component, Object& self, const Call& call) {
    [[maybe_unused]] const CallScope<T> scope;
    callMember<Which>(*static_cast<T*>(component), self, call);
}

/// Two adjacent members as one number, for one comparison in place of two.
inline std::uint32_t wordAt(const void* place) {
    std::uint32_t word = 0;
    std::memcpy(&word, place, sizeof word);
    return word;
}

/// Calls entries from `cursor.at` on while they are of its type and callable, with `T`'s callback inlined.
template <Callback Which, class T>
[[gnu::noinline]] void callStretch(ListCursor& cursor, const Call& arguments) {
    [[maybe_unused]] const CallScope<T> scope;
    const Call call = arguments;
    const ListEntry* entry = cursor.at;
    const std::uint16_t type = entry->type;
    const ListEntry* const lastWithLead = cursor.end - entry > prefetchDistance ? cursor.end - prefetchDistance : entry;
    while (entry < cursor.end && entry->type == type) {
        Object* object = entry->object;
        if (!isVisited(*object)) {
            ++entry;
            continue;
        }
        const std::size_t index = entry->index;
        if (!isCallable(*object, index)) {
            break;
        }
        // The next objects mostly have the same layout and state, which three comparisons confirm.
        const std::uint32_t indexAndType = wordAt(&entry->index);
        const std::uint16_t flags = ObjectAccess::flags(*object);
        const std::uint32_t offsetAndState = wordAt(&ObjectAccess::header(*object, index));
        const std::size_t offset = ObjectAccess::header(*object, index).offset;
        cursor.firstCalled = entry;
        do {
            if (entry < lastWithLead) [[likely]] {
                prefetch(entry[prefetchDistance].object);
            }
            cursor.at = entry;
            void* component = ObjectAccess::bytes(*object) + offset;
            callMember<Which>(*static_cast<T*>(component), *object, call);
            if (++entry >= cursor.end || wordAt(&entry->index) != indexAndType) [[unlikely]] {
                break;
            }
            object = entry->object;
        } while (ObjectAccess::flags(*object) == flags &&
                 wordAt(&ObjectAccess::header(*object, index)) == offsetAndState);
        cursor.countCalls();
    }
    cursor.at = entry;
}

/// Calls the entry at `cursor.at`, which must be callable, and maybe more of its type after it.
template <Callback Which, class T>
void callRun(ListCursor& cursor, const Call& call) {
    const ListEntry* const entry = cursor.at;
    if (cursor.end - entry > 3) {
        // Among mixed types a stretch is too short to repay its setup. Four in a row are rare there, so the
        // processor foresees this one branch.
        const unsigned type = entry->type;
        if (((entry[1].type ^ type) | (entry[2].type ^ type) | (entry[3].type ^ type)) != 0) {
            if (cursor.end - entry > prefetchDistance) [[likely]] {
                prefetch(entry[prefetchDistance].object);
            }
            ++cursor.earlierCalls;
            callOne<Which, T>(ObjectAccess::component(*entry->object, entry->index), *entry->object, call);
            cursor.at = entry + 1;
            return;
        }
    }
    callStretch<Which, T>(cursor, call);
}

} // namespace fw::detail
