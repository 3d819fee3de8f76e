#include "tests/editor/panels/viewport/viewport_test.h"

namespace fw::test {
namespace {

// XKB's key codes.
constexpr quint32 placeOfOne = 10;
constexpr quint32 placeOfW = 25;
constexpr quint32 placeOfLeftShift = 50;
constexpr quint32 placeOfRightShift = 62;
constexpr int cyrillicTse = 0x426;

class ViewportKeys : public ViewportTest {
protected:
    void keyAt(QEvent::Type type, quint32 place, int meaning, Qt::KeyboardModifiers modifiers = {}) {
        QKeyEvent event(type, meaning, modifiers, place, 0, 0);
        QCoreApplication::sendEvent(&viewport(), &event);
    }

    void chord(Qt::KeyboardModifiers modifiers, Qt::Key code) {
        QTest::keyClick(window().windowHandle(), code, modifiers);
    }

    /// Each press as `+name` and each release as `-name`.
    std::string recordedKeys() {
        session().step(Step::Frame);
        std::string keys;
        for (const RecordedInput& entry : session().player()->setup().recording) {
            if (const auto* input = std::get_if<KeyInput>(&entry.input)) {
                keys += (input->down ? "+" : "-") + input->key;
            }
        }
        return keys;
    }
};

TEST_F(ViewportKeys, AreNamedByTheirPlaceWhateverTheyMean) {
    show(threeBoxes);
    session().play();
    keyAt(QEvent::KeyPress, placeOfLeftShift, Qt::Key_Shift);
    keyAt(QEvent::KeyPress, placeOfRightShift, Qt::Key_Shift);
    keyAt(QEvent::KeyPress, placeOfOne, Qt::Key_Exclam, Qt::ShiftModifier);
    keyAt(QEvent::KeyRelease, placeOfLeftShift, Qt::Key_Shift);
    keyAt(QEvent::KeyPress, placeOfW, cyrillicTse);
    keyAt(QEvent::KeyRelease, placeOfRightShift, Qt::Key_Shift);
    keyAt(QEvent::KeyRelease, placeOfOne, Qt::Key_Ampersand);
    keyAt(QEvent::KeyRelease, placeOfW, Qt::Key_Z);
    tap(Qt::Key_Question);
    EXPECT_EQ(recordedKeys(), "+Shift+1+W-Shift-1-W+/-/");
}

TEST_F(ViewportKeys, FlyByTheirPlace) {
    show(threeBoxes);
    const Vec3 before = viewport().camera().target();
    mouse(QTest::MousePress, Qt::RightButton, {50, 50});
    keyAt(QEvent::KeyPress, placeOfW, cyrillicTse);
    EXPECT_TRUE(QTest::qWaitFor([&] { return viewport().camera().target() != before; }));
    mouse(QTest::MouseRelease, Qt::RightButton, {50, 50});
}

TEST_F(ViewportKeys, AllGoToAPlayingGameButTheDebuggers) {
    show(threeBoxes);
    session().play();
    for (const Qt::Key code : {Qt::Key_W, Qt::Key_Q, Qt::Key_S, Qt::Key_Z}) {
        chord(Qt::ControlModifier, code);
    }
    chord(Qt::AltModifier, Qt::Key_F);
    for (const Qt::Key code : {Qt::Key_Alt, Qt::Key_Backtab, Qt::Key_F1, Qt::Key_F5}) {
        tap(code);
    }
    ASSERT_EQ(session().mode(), PlaySession::Mode::Paused);
    EXPECT_TRUE(viewport().hasFocus());
    EXPECT_EQ(recordedKeys(), "+Control+W-W-Control+Control+Q-Q-Control+Control+S-S-Control+Control+Z-Z-Control"
                              "+Alt+F-F-Alt+Alt-Alt+Tab-Tab+F1-F1");
}

TEST_F(ViewportKeys, AModifierHeldIntoAPauseStaysTheGames) {
    show(threeBoxes);
    session().play();
    key(QTest::Press, Qt::Key_Control);
    session().pause();
    chord(Qt::ControlModifier, Qt::Key_W);
    ASSERT_TRUE(window().isVisible() && session().isActive());
    EXPECT_EQ(recordedKeys(), "+Control+W-W-Control");
}

} // namespace
} // namespace fw::test
