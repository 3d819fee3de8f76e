#pragma once

#include "editor/panels/why/why_panel.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QStringListModel;

namespace fw {

/// A field that asks who changed a value of the selected object, by its name.
class ValueQuestion final : public QWidget {
public:
    explicit ValueQuestion(const WhyContext& context);

    /// False, with a message below the field, if the answer is to a name that was typed here and means nothing.
    [[nodiscard]] bool accepts(const WritesAnswer& answer);

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    [[nodiscard]] Serial selectedObject() const;
    void offerNames();
    void ask();
    void showMessage(const std::string& text);

    const WhyContext context_;
    QLineEdit* field_;
    QLabel* message_;
    QStringListModel* names_;
    std::optional<ValueAddress> asked_;
};

} // namespace fw
