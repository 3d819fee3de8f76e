#pragma once

#include <framewalk/value.h>

#include <array>
#include <memory>

struct lua_State;

namespace fw::lua {

/// A Lua value as a write keeps it. Numbers, booleans and short strings, which are most, take no allocation and no
/// call.
class KeptValue {
public:
    /// `type` is that of the value at `index`. Without `intoTables`, a table is kept only as being one.
    void keep(lua_State* lua, int index, int type, bool intoTables);
    [[nodiscard]] bool isNil() const { return kind_ == Kind::Nil; }
    [[nodiscard]] Value value() const;

private:
    enum class Kind : std::uint8_t { Nil, Boolean, Integer, Number, Text, Other };

    std::array<char, 14> bytes_{};
    std::uint8_t length_ = 0;
    Kind kind_ = Kind::Nil;
    std::unique_ptr<Value> other_; ///< It stays for the next that needs it.
};

} // namespace fw::lua
