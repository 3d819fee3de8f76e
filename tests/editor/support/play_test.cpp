#include "tests/editor/support/play_test.h"

#include "editor/model/base/qt_text.h"

#include <QAbstractButton>
#include <QApplication>
#include <QContextMenuEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>

namespace fw::test {

Vec3 PlayTest::positionOf(std::string_view id) {
    return session().moment()->transform(session().moment()->find(id)).position;
}

const ObjectState& PlayTest::stateOf(std::string_view id) {
    return session().moment()->object(session().moment()->find(id));
}

std::string PlayTest::label(const QString& name) {
    return child<QLabel>(name).text().toStdString();
}

std::vector<std::string> PlayTest::rows(const QString& list) {
    const QAbstractItemModel& model = *child<QAbstractItemView>(list).model();
    std::vector<std::string> texts(static_cast<std::size_t>(model.rowCount()));
    for (std::size_t row = 0; row < texts.size(); ++row) {
        texts[row] = model.index(static_cast<int>(row), 0).data().toString().toStdString();
    }
    return texts;
}

std::filesystem::path PlayTest::openScript(std::string_view lua) {
    folder.write("hero.lua", lua);
    return openScene(R"({"format": "framewalk-scene", "version": 1, "objects": [
        {"id": "hero", "name": "Hero", "components": [{"type": "Script", "file": "hero.lua"}]}]})");
}

void PlayTest::stepTo(FrameNumber frame) {
    for (FrameNumber at = session().isActive() ? session().moment()->position().frame : -1; at < frame; ++at) {
        press(Qt::Key_F10);
    }
    ASSERT_EQ(session().moment()->position(), session().history()->endOf(frame));
}

void PlayTest::showDock(const QString& name) {
    services().docks.show(name);
    QApplication::processEvents();
}

void PlayTest::click(const QString& button) {
    auto& found = child<QAbstractButton>(button);
    EXPECT_TRUE(found.isEnabled() && found.isVisible()) << button.toStdString();
    QTest::mouseClick(&found, Qt::LeftButton);
}

void PlayTest::type(const QString& field, const QString& text) {
    auto& found = child<QWidget>(field);
    found.setFocus();
    QTest::keyClick(&found, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&found, text);
}

QPoint PlayTest::placeOfRow(const QString& list, std::string_view start) {
    const auto texts = rows(list);
    const auto found =
        std::find_if(texts.begin(), texts.end(), [&](const std::string& text) { return text.starts_with(start); });
    EXPECT_NE(found, texts.end()) << start << " is not among " << testing::PrintToString(texts);
    auto& view = child<QAbstractItemView>(list);
    const QModelIndex index = view.model()->index(static_cast<int>(found - texts.begin()), 0);
    view.scrollTo(index);
    return view.visualRect(index).center();
}

void PlayTest::clickRow(const QString& list, std::string_view start) {
    QTest::mouseClick(child<QAbstractItemView>(list).viewport(), Qt::LeftButton, {}, placeOfRow(list, start));
}

void PlayTest::chooseForRow(const QString& list, std::string_view start, const QString& entry) {
    QWidget* viewport = child<QAbstractItemView>(list).viewport();
    const QPoint place = placeOfRow(list, start);
    QContextMenuEvent event(QContextMenuEvent::Mouse, place, viewport->mapToGlobal(place));
    QApplication::sendEvent(viewport, &event);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    ASSERT_NE(menu, nullptr);
    for (QAction* action : menu->actions()) {
        if (action->text().startsWith(entry)) {
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
            return;
        }
    }
    menu->close();
    ADD_FAILURE() << "the menu has no " << entry.toStdString();
}

std::filesystem::path PlayTest::saveWith(const QString& action, std::string_view fileName) {
    auto path = folder.path() / fileName;
    QTimer::singleShot(0, &window(), [&] {
        auto* name = child<QFileDialog>().findChild<QLineEdit*>("fileNameEdit");
        name->setText(pathText(path));
        QTest::keyClick(name, Qt::Key_Return);
    });
    trigger(action);
    return path;
}

void PlayTest::waitUntil(const std::function<bool()>& done) {
    ASSERT_TRUE(QTest::qWaitFor(done, 120'000));
}

void PlayTest::waitForReplay() {
    waitUntil([this] { return session().mode() != PlaySession::Mode::Replaying; });
}

} // namespace fw::test
