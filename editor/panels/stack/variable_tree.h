#pragma once

#include "core/run/questions.h"
#include "editor/widgets/theme.h"

#include <QTreeWidget>

namespace fw {

/// A stack frame's locals, upvalues and globals, and the modules' state. What was unfolded stays so wherever that name
/// comes up again.
class VariableTree final : public QTreeWidget {
public:
    explicit VariableTree(const Theme& theme);

    /// Highlights what differs from `before`, if that line has the same function at that place in its stack.
    void showFrame(const LineState& line, std::size_t level, const LineState* before);
    [[nodiscard]] std::optional<ValueAddress> moduleValueAt(QPoint point) const;

private:
    class Row;

    [[nodiscard]] static QString modulesTitle() { return tr("Modules"); }
    void addGroup(const QString& title, const Fields& variables, const Fields* earlier);
    void fill(Row& row);
    [[nodiscard]] bool differs(const Value& value, const Value& earlier) const;

    const Theme& theme_;
    LineState line_;                ///< Only its objects.
    LineState before_;              ///< The same.
    QHash<QString, bool> unfolded_; ///< By a row's path.
};

} // namespace fw
