#pragma once

#include "core/base/bytes.h"

#include <framewalk/scene.h>

#include <tuple>

// Writes and reads whole structs member by member, so that no second list of members can drift from the first.

namespace fw {
namespace packing {

struct AnyMember {
    template <class T>
    operator T() const;
};

template <class T, class... Members>
constexpr std::size_t memberCount() {
    if constexpr (requires { T{Members{}..., AnyMember{}}; }) {
        return memberCount<T, Members..., AnyMember>();
    } else {
        return sizeof...(Members);
    }
}

/// References to the members of an aggregate.
template <class T>
auto membersOf(T& whole) {
    constexpr std::size_t count = memberCount<std::remove_const_t<T>>();
#define FRAMEWALK_MEMBERS(number, ...)                                                                                 \
    if constexpr (count == (number)) {                                                                                 \
        auto& [__VA_ARGS__] = whole;                                                                                   \
        return std::tie(__VA_ARGS__);                                                                                  \
    }
    FRAMEWALK_MEMBERS(1, a)
    FRAMEWALK_MEMBERS(2, a, b)
    FRAMEWALK_MEMBERS(3, a, b, c)
    FRAMEWALK_MEMBERS(4, a, b, c, d)
    FRAMEWALK_MEMBERS(5, a, b, c, d, e)
    FRAMEWALK_MEMBERS(6, a, b, c, d, e, f)
    FRAMEWALK_MEMBERS(7, a, b, c, d, e, f, g)
    FRAMEWALK_MEMBERS(8, a, b, c, d, e, f, g, h)
    FRAMEWALK_MEMBERS(9, a, b, c, d, e, f, g, h, i)
    FRAMEWALK_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
    FRAMEWALK_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
    FRAMEWALK_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    FRAMEWALK_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    FRAMEWALK_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    FRAMEWALK_MEMBERS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    FRAMEWALK_MEMBERS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    FRAMEWALK_MEMBERS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    FRAMEWALK_MEMBERS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    FRAMEWALK_MEMBERS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
    FRAMEWALK_MEMBERS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
    FRAMEWALK_MEMBERS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
    FRAMEWALK_MEMBERS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
#undef FRAMEWALK_MEMBERS
}

template <class T, template <class...> class Template>
inline constexpr bool isA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isA<Template<Arguments...>, Template> = true;

/// Only a file's reader and writer need these.
template <class T>
inline constexpr bool isLeftOut = std::is_same_v<T, Comments> || std::is_same_v<T, NumberSpellings>;

} // namespace packing

template <class T>
void pack(ByteWriter& out, const T& item) {
    using namespace packing;
    static_assert(!std::is_pointer_v<T> && !std::is_same_v<T, std::string_view>);
    if constexpr (isLeftOut<T> || std::is_empty_v<T>) {
        return;
    } else if constexpr (std::is_trivially_copyable_v<T>) {
        out.plain(item);
    } else if constexpr (std::is_same_v<T, Value>) {
        out.value(item);
    } else if constexpr (std::is_same_v<T, std::string>) {
        out.text(item);
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
        out.text(item.string());
    } else if constexpr (isA<T, std::optional> || isA<T, std::shared_ptr>) {
        out.count(item ? 1 : 0);
        if (item) {
            pack(out, *item);
        }
    } else if constexpr (isA<T, std::variant>) {
        out.count(item.index());
        std::visit([&out](const auto& alternative) { pack(out, alternative); }, item);
    } else if constexpr (std::ranges::range<T>) {
        out.count(item.size());
        for (const auto& element : item) {
            pack(out, element);
        }
    } else if constexpr (isA<T, std::pair>) {
        pack(out, item.first);
        pack(out, item.second);
    } else {
        std::apply([&out](const auto&... members) { (pack(out, members), ...); }, membersOf(item));
    }
}

template <class T>
[[nodiscard]] T unpack(ByteReader& in);

namespace packing {

template <class Variant, std::size_t Index = 0>
Variant unpackAlternative(ByteReader& in, std::uint64_t index) {
    if constexpr (Index == std::variant_size_v<Variant>) {
        ByteReader::refuse();
    } else if (index == Index) {
        return Variant(std::in_place_index<Index>, unpack<std::variant_alternative_t<Index, Variant>>(in));
    } else {
        return unpackAlternative<Variant, Index + 1>(in, index);
    }
}

template <class Range>
Range unpackRange(ByteReader& in) {
    Range range;
    for (std::uint64_t left = in.count(); left > 0; --left) {
        auto element = unpack<std::ranges::range_value_t<Range>>(in);
        if constexpr (requires { range.add(element); }) {
            range.add(std::move(element));
        } else {
            range.insert(range.end(), std::move(element));
        }
    }
    return range;
}

} // namespace packing

template <class T>
T unpack(ByteReader& in) {
    using namespace packing;
    if constexpr (isLeftOut<T> || std::is_empty_v<T>) {
        return T{};
    } else if constexpr (std::is_trivially_copyable_v<T>) {
        return in.plain<T>();
    } else if constexpr (std::is_same_v<T, Value>) {
        return in.value();
    } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::filesystem::path>) {
        return T(in.text());
    } else if constexpr (isA<T, std::optional>) {
        return in.count() != 0 ? T(unpack<typename T::value_type>(in)) : T();
    } else if constexpr (isA<T, std::shared_ptr>) {
        using Held = std::remove_const_t<typename T::element_type>;
        return in.count() != 0 ? std::make_shared<Held>(unpack<Held>(in)) : nullptr;
    } else if constexpr (isA<T, std::variant>) {
        return unpackAlternative<T>(in, in.count());
    } else if constexpr (std::ranges::range<T>) {
        return unpackRange<T>(in);
    } else if constexpr (isA<T, std::pair>) {
        auto first = unpack<std::remove_const_t<typename T::first_type>>(in);
        return {std::move(first), unpack<typename T::second_type>(in)};
    } else {
        T whole{};
        std::apply([&in]<class... Members>(Members&... members) { ((members = unpack<Members>(in)), ...); },
                   membersOf(whole));
        return whole;
    }
}

} // namespace fw
