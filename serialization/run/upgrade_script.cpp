#include "serialization/run/upgrade_script.h"

#include "core/base/encoding.h"
#include "core/script/tokens.h"

#include <re2/re2.h>

namespace fw {
namespace {

/// The same string in quotes, since escapes mean nothing between `[[` and `]]`.
std::string quoteLongString(std::string_view literal) {
    const std::size_t bracket = literal.find('[', 1) + 1;
    std::string content(literal.substr(bracket, literal.size() - 2 * bracket));
    const std::string lineBreak = R"(\r\n|\n\r|\r|\n)";
    std::string skipped; // Lua leaves out a line break that follows the opening bracket.
    RE2::PartialMatch(content, RE2("^(" + lineBreak + ")", RE2::Latin1), &skipped);
    content.erase(0, skipped.size());
    RE2::GlobalReplace(&content, RE2(R"(["\\]|)" + lineBreak, RE2::Latin1), R"(\\\0)");
    return skipped + '"' + content + '"';
}

std::string withLegacyLongStringsQuoted(std::string_view script) {
    const lua::Tokens tokens(script);
    std::string text;
    const char* copied = script.data();
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const std::string_view token = tokens.text(index);
        if (token.starts_with('[') && token.ends_with(']') && findInvalidUtf8(token) != std::string_view::npos) {
            text.append(copied, token.data()).append(quoteLongString(token));
            copied = token.data() + token.size();
        }
    }
    return text.append(copied, script.data() + script.size());
}

} // namespace

std::string escapeLegacyBytes(std::string_view script) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    const std::string quoted = withLegacyLongStringsQuoted(script);
    std::string_view rest = quoted;
    std::string text;
    for (auto at = findInvalidUtf8(rest); at != std::string_view::npos; at = findInvalidUtf8(rest)) {
        const auto byte = static_cast<unsigned char>(rest[at]);
        text.append(rest.substr(0, at)).append({'\\', 'x', digits[byte >> 4U], digits[byte & 0xFU]});
        rest.remove_prefix(at + 1);
    }
    return text.append(rest);
}

} // namespace fw
