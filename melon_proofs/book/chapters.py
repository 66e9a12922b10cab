"""The parts of the book in reading order, by the names of their folders."""

from melon_proofs.claims import Words

CHAPTERS = {
    "ch01": Words("Introduction", "绪论"),
    "ch02": Words("Model evaluation and selection", "模型评估与选择"),
    "ch03": Words("Linear models", "线性模型"),
    "ch04": Words("Decision trees", "决策树"),
    "ch05": Words("Neural networks", "神经网络"),
    "ch06": Words("Support vector machines", "支持向量机"),
    "ch07": Words("Bayes classifiers", "贝叶斯分类器"),
    "ch08": Words("Ensemble learning", "集成学习"),
    "ch09": Words("Clustering", "聚类"),
    "ch10": Words("Dimension reduction and metric learning", "降维与度量学习"),
    "ch11": Words("Feature selection and sparse learning", "特征选择与稀疏学习"),
    "ch12": Words("Computational learning theory", "计算学习理论"),
    "ch13": Words("Semi-supervised learning", "半监督学习"),
    "ch14": Words("Probabilistic graphical models", "概率图模型"),
    "ch15": Words("Rule learning", "规则学习"),
    "ch16": Words("Reinforcement learning", "强化学习"),
    "notation": Words("Notation", "主要符号"),
    "appendix": Words("Appendix", "附录"),
}


def chapter_of(equation: str) -> str:
    """ch03 for 3.27, and appendix for A.1."""
    part = equation.partition(".")[0]
    return f"ch{int(part):02}" if part.isdigit() else "appendix"
