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

} // namespace
} // namespace fw::test
