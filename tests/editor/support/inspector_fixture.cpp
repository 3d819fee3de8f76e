#include "tests/editor/support/inspector_fixture.h"

#include "editor/model/base/qt_text.h"

#include <framewalk/scene_file.h>

namespace fw::test {

std::filesystem::path InspectorTest::open(std::string_view members) {
    return openScene(R"({"format": "framewalk-scene", "version": 1, )" + std::string(members) + "}");
}

std::string InspectorTest::savedText() {
    return sceneText(document().snapshot(), registry);
}

Value InspectorTest::propertyOf(std::string_view id, std::size_t component, std::string_view name) {
    const SceneObject* object = document().find(id);
    const Value* value = object != nullptr ? findField(object->components.at(component).properties, name) : nullptr;
    return value != nullptr ? *value : Value();
}

QWidget* InspectorTest::findShown(const QString& path) {
    QApplication::processEvents();
    QWidget* at = &window();
    for (const QString& name : path.split('/')) {
        const auto named = at->findChildren<QWidget*>(name);
        const auto visible = std::find_if(named.begin(), named.end(), [](QWidget* it) { return it->isVisible(); });
        if (visible == named.end()) {
            return nullptr;
        }
        at = *visible;
    }
    return at;
}

QWidget& InspectorTest::shown(const QString& path) {
    QWidget* found = findShown(path);
    if (found == nullptr) {
        throw std::runtime_error("the window does not show " + path.toStdString());
    }
    return *found;
}

bool InspectorTest::isShown(const QString& path) {
    return findShown(path) != nullptr;
}

std::string InspectorTest::textIn(const QString& path, int index) {
    const auto& field = part<QLineEdit>(path, index);
    return (field.text().isEmpty() ? field.placeholderText() : field.text()).toStdString();
}

std::vector<std::string> InspectorTest::rowsOf(const QAbstractItemView& view) {
    std::vector<std::string> rows;
    rows.reserve(static_cast<std::size_t>(view.model()->rowCount()));
    for (int row = 0; row < view.model()->rowCount(); ++row) {
        rows.push_back(view.model()->index(row, 0).data().toString().toStdString());
    }
    return rows;
}

bool InspectorTest::hasStripe(const QString& path, ThemeColor color) {
    const QImage row = shown(path).grab().toImage();
    return row.pixelColor(1, row.height() / 2) == services().theme.colors().*color;
}

void InspectorTest::click(const QString& path) {
    auto& button = part<QAbstractButton>(path);
    QTest::mouseClick(&button, Qt::LeftButton, {}, QPoint(7, button.height() / 2));
}

void InspectorTest::clickRow(QAbstractItemView& view, int row) {
    QApplication::processEvents();
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(view.model()->index(row, 0)).center());
}

void InspectorTest::type(const QString& path, const QString& text, int index) {
    auto& field = part<QLineEdit>(path, index);
    QTest::mouseClick(&field, Qt::LeftButton);
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&field, Qt::Key_Backspace);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
}

void InspectorTest::choose(const QString& path, const QString& choice) {
    auto& box = part<QComboBox>(path);
    const int row = box.findText(choice, Qt::MatchEndsWith | Qt::MatchCaseSensitive);
    ASSERT_GE(row, 0) << choice.toStdString();
    QTest::mouseClick(&box, Qt::LeftButton);
    box.view()->setCurrentIndex(box.model()->index(row, 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
}

void InspectorTest::search(const QString& text) {
    ASSERT_NE(QApplication::activePopupWidget(), nullptr);
    auto* field = QApplication::activePopupWidget()->findChild<QLineEdit*>();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

void InspectorTest::openContextMenu(const QString& path) {
    QWidget& widget = shown(path);
    QContextMenuEvent event(QContextMenuEvent::Mouse, {8, 8}, widget.mapToGlobal(QPoint(8, 8)));
    QApplication::sendEvent(&widget, &event);
}

void InspectorTest::pickFromMenu(const QString& text) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    ASSERT_NE(menu, nullptr);
    for (QAction* action : menu->actions()) {
        if (action->text().remove('&').startsWith(text)) {
            ASSERT_TRUE(action->isEnabled()) << text.toStdString();
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
            return;
        }
    }
    menu->close();
    FAIL() << "the menu has no " << text.toStdString();
}

void InspectorTest::onDialog(std::function<void(QDialog&)> answer) {
    auto* timer = new QTimer(&window());
    QObject::connect(timer, &QTimer::timeout, timer, [timer, answer = std::move(answer)] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            timer->stop();
            answer(*dialog);
        }
    });
    timer->start(5);
}

void InspectorTest::answerWith(const QString& button) {
    onDialog([button](QDialog& dialog) {
        for (QPushButton* candidate : dialog.findChildren<QPushButton*>()) {
            if (candidate->text().remove('&') == button) {
                QTest::mouseClick(candidate, Qt::LeftButton);
                return;
            }
        }
        ADD_FAILURE() << "the dialog has no button " << button.toStdString();
        dialog.reject();
    });
}

void InspectorTest::answerWithFile(const std::filesystem::path& file) {
    onDialog([file](QDialog& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        name->setText(pathText(file));
        dialog.accept();
    });
}

} // namespace fw::test
