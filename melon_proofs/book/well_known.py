"""The book's measures of a classifier, under the names by which notes call them."""

from dataclasses import dataclass

COUNTS = frozenset({"TP", "FP", "FN", "TN"})


@dataclass(frozen=True)
class Measure:
    title: str
    names: tuple[str, ...]
    formula: str
    in_rates: str = ""  # the same from precision and recall


PRECISION = Measure("precision", ("P", "precision", "ppv", "查准率", "精确率"), r"\frac{TP}{TP+FP}")
RECALL = Measure("recall", ("R", "recall", "sensitivity", "查全率", "召回率"), r"\frac{TP}{TP+FN}")
MEASURES = (
    PRECISION,
    RECALL,
    Measure("the true positive rate", ("tpr", "真正例率"), r"\frac{TP}{TP+FN}"),
    Measure("the false positive rate", ("fpr", "假正例率"), r"\frac{FP}{TN+FP}"),
    Measure("the false negative rate", ("fnr", "假反例率"), r"\frac{FN}{TP+FN}"),
    Measure("the true negative rate", ("tnr", "specificity", "特异度"), r"\frac{TN}{TN+FP}"),
    Measure("accuracy", ("acc", "accuracy", "精度"), r"\frac{TP+TN}{TP+FP+FN+TN}"),
    Measure("the error rate", ("err", "error", "errorrate", "错误率"), r"\frac{FP+FN}{TP+FP+FN+TN}"),
    Measure("F1", ("f1",), r"\frac{2TP}{2TP+FP+FN}", r"\frac{2PR}{P+R}"),
    Measure(
        "the F-measure",
        ("fbeta",),
        r"\frac{(1+\beta^2) TP}{(1+\beta^2) TP + \beta^2 FN + FP}",
        r"\frac{(1+\beta^2) PR}{\beta^2 P + R}",
    ),
)
