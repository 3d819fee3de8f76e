#include "editor/widgets/number_text.h"
#include "tests/editor/support/inspector_fixture.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// What the text makes of a value whose parts are all 10.
std::vector<double> typedOverTens(const QString& text, std::size_t parts = 1) {
    const auto edit = parseNumberEdit(text, parts);
    std::vector<double> numbers;
    for (std::size_t index = 0; edit && index < edit->numbers.size(); ++index) {
        numbers.push_back(edit->applyTo(10, index));
    }
    return numbers;
}

TEST(NumberText, TakesExpressionsAndRelativeEditsWithEitherDecimalMark) {
    const std::vector<std::pair<const char*, double>> cases{
        {"1,5", 1.5},     {" -2.5e1 ", -25}, {".5", 0.5},  {"5.", 5},      {"+3", 3},    {"1*2", 2},
        {"(3+4)/2", 3.5}, {"1 + 2 * 3", 7},  {"8/2/2", 2}, {"1-2-3", -4},  {"2*-3", -6}, {"−5", -5},
        {"0.1+0.2", 0.3}, {"0,5*3", 1.5},    {"+=1", 11},  {"-=1+2", 7},   {"*= 2", 20}, {"/=4", 2.5},
        {"-=9.9", 0.1},   {"+=-1", 9},       {"2×3", 6},   {"1e-3", 0.001}};
    for (const auto& [text, wanted] : cases) {
        EXPECT_THAT(typedOverTens(text), ElementsAre(wanted)) << text;
        EXPECT_THAT(typedOverTens(text, 3), ElementsAre(wanted)) << text;
    }
    EXPECT_THAT(typedOverTens("5 -2"), ElementsAre(3));
}

TEST(NumberText, TakesAListForAVector) {
    for (const char* text :
         {"1, -2, 3", "[1,-2,3]", "1 -2 3", "(1, -2, 3)", "1;-2;3", "(2-1), 1 - 3, (1+2)", "{ 1, -2, 3 }"}) {
        EXPECT_THAT(typedOverTens(text, 3), ElementsAre(1, -2, 3)) << text;
    }
    EXPECT_THAT(typedOverTens("1,5; 2; 3", 3), ElementsAre(1.5, 2, 3));
    EXPECT_THAT(typedOverTens("*=1, 2, 0,5", 3), ElementsAre(10, 20, 5));
}

TEST(NumberText, RefusesWhatIsNoFiniteNumber) {
    for (const char* text : {"nan", "inf", "1e999", "1.2.3", "two", "1/0", "0/0", "1/(1/0)", "/=0", "+=", "(1", "1)",
                             "1+", "1, 2", "1, 2, 3, 4", "2**3", "=1", "1e308*10"}) {
        EXPECT_FALSE(parseNumberEdit(text, 3)) << text;
    }
    EXPECT_FALSE(parseNumberEdit(QString(100'000, '(')));
}

TEST_F(InspectorTest, ARelativeEditStartsFromEachObjectsOwnValueAndABadOneIsRefusedInView) {
    open(R"("objects": [{"id": "a", "name": "Player", "position": [1, 2, 3]}, {"id": "b", "position": [4, 5, 6]}])");
    selection().set({"a", "b"});
    type("Transform/position", "*=2", 1);
    EXPECT_EQ(document().find("a")->transform.position, DVec3(1, 4, 3));
    EXPECT_EQ(document().find("b")->transform.position, DVec3(4, 10, 6));
    EXPECT_EQ(document().undoStack().undoText(), "Set position of 2 objects");

    selection().select("a");
    type("Transform/position", "1/0");
    EXPECT_THAT(QToolTip::text().toStdString(), HasSubstr("no finite number"));
    type("Transform/position", "*=1e300");
    EXPECT_THAT(window().statusBar()->currentMessage().toStdString(), HasSubstr("Position: expected"));
    EXPECT_EQ(document().undoStack().count(), 1);
    type("Transform/position", "(3+4)/2");
    EXPECT_EQ(textIn("Transform/position"), "3.5");
    EXPECT_EQ(document().undoStack().undoText(), "Set position of Player");
}

} // namespace
} // namespace fw::test
