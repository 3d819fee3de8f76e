#include "core/script/kept_value.h"

#include "core/script/values.h"

#include <lua.hpp>

#include <cmath>
#include <cstring>

namespace fw::lua {

void KeptValue::keep(lua_State* lua, int index, int type, bool intoTables) {
    const auto keepPlain = [this](Kind kind, auto plain) {
        kind_ = kind;
        std::memcpy(bytes_.data(), &plain, sizeof plain);
    };
    if (type == LUA_TNUMBER) {
        const double number = lua_tonumber(lua, index);
        if (std::isfinite(number)) {
            const bool mayBeRounded = std::abs(number) >= 0x1p53 && lua_isinteger(lua, index) != 0;
            return mayBeRounded ? keepPlain(Kind::Integer, lua_tointeger(lua, index)) : keepPlain(Kind::Number, number);
        }
    } else if (type == LUA_TSTRING) {
        std::size_t length = 0;
        if (const char* text = lua_tolstring(lua, index, &length); length <= bytes_.size()) {
            kind_ = Kind::Text;
            length_ = static_cast<std::uint8_t>(length);
            std::memcpy(bytes_.data(), text, length);
            return;
        }
    } else if (type == LUA_TBOOLEAN || type == LUA_TNIL) {
        return keepPlain(type == LUA_TNIL ? Kind::Nil : Kind::Boolean, static_cast<char>(lua_toboolean(lua, index)));
    }
    kind_ = Kind::Other;
    if (!other_) {
        other_ = std::make_unique<Value>();
    }
    *other_ = glanceAtValue(lua, index, intoTables);
}

Value KeptValue::value() const {
    const auto as = [this](auto plain) {
        std::memcpy(&plain, bytes_.data(), sizeof plain);
        return plain;
    };
    switch (kind_) {
    case Kind::Boolean:
        return bytes_[0] != 0;
    case Kind::Integer:
        return as(std::int64_t{});
    case Kind::Number:
        return as(0.0);
    case Kind::Text:
        return readableText({bytes_.data(), length_});
    case Kind::Other:
        return *other_;
    default:
        return {};
    }
}

} // namespace fw::lua
