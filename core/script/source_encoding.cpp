#include "core/script/source_encoding.h"

#include "core/script/tokens.h"
#include "core/script/values.h"

#include <algorithm>

namespace fw::lua {

std::optional<int> firstLineNotUtf8(std::string_view source) {
    std::optional<Tokens> tokens;
    std::size_t token = 0;
    for (std::string_view rest = source; !rest.empty();) {
        const std::size_t length = characterLength(rest);
        if (length == 0) {
            if (!tokens) {
                tokens.emplace(source);
            }
            while (token < tokens->size() && &tokens->text(token).back() < rest.data()) {
                ++token;
            }
            if (token < tokens->size() && tokens->text(token).data() <= rest.data()) {
                const std::string_view before(source.data(), rest.data());
                return 1 +
                       static_cast<int>(std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r')));
            }
        }
        rest.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return std::nullopt;
}

} // namespace fw::lua
