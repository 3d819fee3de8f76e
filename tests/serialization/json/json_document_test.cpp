#include "serialization/json/json_document.h"

#include <gtest/gtest.h>

namespace fw::test {
namespace {

TEST(JsonDocument, KnowsWhereEachValueAndKeyStarts) {
    for (const std::string value : {"0", "-1.5e+3", "true", "false", "null", R"("")", R"("é")", R"("\"")", R"("\\")",
                                    R"("\\\"\u0022\\")", R"("\n\n\"a")", "[]", "{ }"}) {
        for (const std::string gap : {"", " ", "\n    ", "/* \"1e */", "// \\\r\n"}) {
            const std::string key = value.starts_with('"') ? value : R"("k")";
            TextSource source("{" + gap + key + gap + ":" + gap + value + gap + "," + gap + "}", "a");
            JsonDocument document;
            ASSERT_TRUE(document.parse(source)) << source.text();
            const JsonNode& member = *document.root().begin();
            EXPECT_EQ(member.keyOffset, 1 + gap.size()) << source.text();
            EXPECT_EQ(member.offset, 2 + key.size() + 3 * gap.size()) << source.text();

            TextSource alone(gap + value, "b");
            JsonDocument root;
            ASSERT_TRUE(root.parse(alone)) << alone.text();
            EXPECT_EQ(root.root().offset, gap.size()) << alone.text();
            EXPECT_EQ(root.root().text, member.text) << alone.text();
            EXPECT_TRUE(!member.isNumber() || member.text == value) << member.text;
        }
    }
}

std::string nodesAsText(const JsonNode& node) {
    std::ostringstream text;
    text << static_cast<int>(node.kind) << ' ' << node.key << '@' << node.keyOffset << ' ' << node.text << '@'
         << node.offset << ' ' << std::hexfloat << node.number << ' ' << node.size << ' ' << node.descendants << '(';
    for (const JsonNode& item : node) {
        text << nodesAsText(item) << node[item.key].offset;
    }
    return text.str() + ')';
}

TEST(JsonDocument, ReadsAPlainLineAsItReadsAnyText) {
    const std::string line =
        R"({"a": [0, -0, 1.5e-3, 12345678901234567890123, 1e308, 4e-324], "":{ }, "k\n\"":"é\\\/",)"
        R"("b":[true,false,null,[]],"a":"x"} )";
    std::vector<std::string> variants{line, std::string(100'000, '[')};
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (static_cast<unsigned char>(line[at]) < 0x80) {
            variants.insert(variants.end(), {line.substr(0, at), std::string(line).erase(at, 1)});
            for (const char letter : std::string_view("\"\\,:[]{}09.eE+-u/ \t\0", 20)) {
                variants.insert(variants.end(),
                                {std::string(line).insert(at, 1, letter), std::string(line).replace(at, 1, 1, letter)});
            }
        }
    }
    JsonDocument plain;
    EXPECT_TRUE(plain.parsePlain(line));
    for (const std::string& text : variants) {
        if (plain.parsePlain(text)) {
            TextSource source(text, "a");
            JsonDocument any;
            ASSERT_TRUE(any.parse(source)) << text;
            ASSERT_EQ(nodesAsText(plain.root()), nodesAsText(any.root())) << text;
        }
    }
}

} // namespace
} // namespace fw::test
