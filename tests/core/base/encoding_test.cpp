#include "core/base/encoding.h"

#include <gmock/gmock.h>

#include <sstream>

namespace fw::test {
namespace {

std::string asUtf16File(std::u16string_view text) {
    std::string bytes = "\xFF\xFE";
    for (const char16_t unit : text) {
        bytes += {static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
    }
    return bytes;
}

std::string decodingErrorOf(const std::string& bytes) {
    const auto text = decodeText(bytes, "a");
    return text ? "no error" : text.error().text();
}

TEST(DecodeText, KeepsCharactersWholeAcrossPieces) {
    std::u16string wide;
    std::string expected;
    for (int count = 0; count < 5000; ++count) {
        wide += u"é🚪";
        expected += "é🚪";
    }
    EXPECT_EQ(*decodeText(asUtf16File(wide), "a"), expected);
    EXPECT_EQ(*decodeText("\uFEFF\uFEFF" + expected, "a"), expected);
    EXPECT_EQ(*decodeText(asUtf16File(u""), "a"), "");
}

TEST(DecodeText, NamesThePlaceAndTheCure) {
    for (const char* bad : {"\xE9", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xF0\x9F"}) {
        for (const std::size_t indent : {0U, 26U, 27U, 100U}) {
            EXPECT_EQ(decodingErrorOf("a\r\n" + std::string(indent, ' ') + "é" + bad),
                      "a:2:" + std::to_string(indent + 2) +
                          ": this line is not UTF-8; save the file with the encoding UTF-8");
        }
    }
    EXPECT_THAT(decodingErrorOf(asUtf16File(u"a\nb\xD800 c")), testing::StartsWith("a:2:2: this line is not UTF-16"));
    EXPECT_THAT(decodingErrorOf(asUtf16File(u"ab") + 'c'), testing::StartsWith("a:1:3: this line is not UTF-16"));
}

TEST(TextDecoder, ReadsNoFurtherThanItIsAskedAndGoesOnAfterAFault) {
    std::istringstream in(asUtf16File(u"\xDC00\nfine" + std::u16string(100'000, u' ')));
    TextDecoder decoder(in);
    const std::string_view piece = decoder.read();
    EXPECT_FALSE(decoder.check(piece, "a"));
    EXPECT_THAT(piece, testing::HasSubstr("\nfine"));
    EXPECT_LT(static_cast<std::streamoff>(in.tellg()), 10'000);
    EXPECT_TRUE(in.good());
}

} // namespace
} // namespace fw::test
