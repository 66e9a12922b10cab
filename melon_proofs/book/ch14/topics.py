"""Latent Dirichlet allocation."""

from collections.abc import Iterator

import numpy as np

from melon_proofs.claims import Claim, Draws, Source, definition, erratum, slip, step

topics = Claim(
    "ch14.lda",
    en="The posterior in latent Dirichlet allocation",
    zh="隐狄利克雷分配模型的后验分布",
    question=(
        r"A topic $\beta_k$ is a distribution over words, and a document $t$ has a share $\Theta_t$ of each topic. "
        "Only the words $W$ are seen. How are the topics found from them?",
        r"话题 $\beta_k$ 是词的概率分布，文档 $t$ 中各话题所占的比例为 $\Theta_t$。我们只能观察到词 $W$，"
        "怎样由此推断话题？",
    ),
    says=(
        "Given the parameters, the topics are inferred from their posterior. Its denominator sums over everything "
        "hidden and is out of reach, so Gibbs sampling or variational inference is used.",
        "参数确定之后，根据后验分布推断话题。它的分母要对所有隐变量求和或积分，难以计算，"
        "所以实践中使用吉布斯采样或变分推断。",
    ),
    source=Source(section="14.6"),
    keywords=[
        ("latent Dirichlet allocation", "隐狄利克雷分配"),
        "LDA",
        ("topic model", "话题模型"),
        ("Dirichlet distribution", "狄利克雷分布"),
    ],
    opening=[
        definition(
            r"p(W, z, \beta, \Theta \mid \alpha, \eta) = \prod_{k=1}^{K} p(\beta_k \mid \eta) \prod_{t=1}^{T} "
            r"\left(p(\Theta_t \mid \alpha) \prod_{n=1}^{N} P(w_{t,n} \mid z_{t,n}, \beta) P(z_{t,n} \mid "
            r"\Theta_t)\right) \tag{14.41}",
            en="Draw the $K$ topics. For each of the $T$ documents, draw its shares. For each of its $N$ words, draw a "
            "topic $z$ from the shares, and the word from that topic. The factors are here in that order.",
            zh="先抽取 $K$ 个话题；对 $T$ 篇文档中的每一篇，抽取它的话题比例；对文档中 $N$ 个词的每一个，"
            "按比例指派话题 $z$，再从该话题中抽取这个词。这里按生成的顺序排列各因子。",
        ),
        definition(
            r"p(\Theta_t \mid \alpha) = \frac{\Gamma(\sum_k \alpha_k)}{\prod_k \Gamma(\alpha_k)} \prod_k "
            r"\Theta_{t,k}^{\alpha_k - 1} \tag{14.42}",
            en=r"The shares have a Dirichlet distribution, and so has each topic, with $\eta$ in the place of "
            r"$\alpha$.",
            zh=r"话题比例服从狄利克雷分布；每个话题也是如此，只是参数换成 $\eta$。",
        ),
        definition(
            r"LL(\alpha, \eta) = \sum_{t=1}^{T} \ln p(w_t \mid \alpha, \eta) \tag{14.43}",
            en="The parameters are fitted by this sum over the documents. Each term is 14.41 for one document, with "
            "all that is hidden summed out.",
            zh="参数通过最大化这个对各文档的和来估计，其中每一项都是单篇文档的式 14.41 对隐变量边际化后的对数。",
        ),
    ],
    chain=[
        r"p(z, \beta, \Theta \mid W, \alpha, \eta)",
        step(
            r"= \frac{p(W, z, \beta, \Theta \mid \alpha, \eta)}{p(W \mid \alpha, \eta)} \tag{14.44}",
            en=r"The definition of a conditional chance, with $\alpha$ and $\eta$ fixed throughout.",
            zh=r"这是条件概率的定义，其中 $\alpha$、$\eta$ 始终固定。",
        ),
    ],
)
topics.concludes(topics)
one_word = topics.formula(
    en=r"We add the chance of a single word, if topic $k$ gives it the chance $b_k$. It shows what $\alpha$ means: it "
    "sets the topics' shares on average.",
    zh=r"我们补充单个词出现的概率，设话题 $k$ 产生它的概率为 $b_k$。由此可以看出 $\alpha$ 的含义："
    "它决定各话题的平均比例。",
    given=[r"\alpha \in \mathbb{R}^K", r"\alpha_i > 0", r"\theta \sim \mathrm{Dir}(\alpha)"],
    chain=[
        r"\mathbb{E}\left[\sum_{k=1}^{K} \theta_k b_k\right]",
        step(
            r"= \frac{\sum_{k=1}^{K} \alpha_k b_k}{\sum_{k=1}^{K} \alpha_k}",
            en=r"Expectation is linear, and the mean of a share is in proportion to its $\alpha_k$.",
            zh=r"期望是线性的，而每个比例的期望正比于相应的 $\alpha_k$。",
        ),
    ],
    numbers={"alpha": [1, 3], "b": [0.5, 0.1]},
)
shared = topics.formula(
    en="The documents share the topics, so they are not independent. Take one topic, whose chance $b$ of a word is "
    "uniform between 0 and 1, and two documents of one word each. Each is that word with chance $1/2$, but both are "
    "with this chance.",
    zh="各文档共用同一组话题，所以它们并不独立。设只有一个话题，它产生某个词的概率 $b$ 在 0 与 1 之间均匀分布；"
    "两篇文档各含一个词。每篇文档恰为该词的概率是 $1/2$，两篇都是该词的概率却是：",
    chain=[
        r"\int_0^1 b^2 \, db",
        step(
            r"= \frac{1}{3}",
            en="Given $b$, the two words are independent. Average over $b$.",
            zh="给定 $b$ 时两个词相互独立，再对 $b$ 求平均。",
        ),
    ],
    slips=[
        slip(
            r"\frac{1}{4}",
            en="The chances of the documents are multiplied, as if they were independent.",
            zh="把各文档的概率直接相乘，仿佛它们相互独立。",
            erratum=erratum(
                "caveat",
                at="14.43",
                printed=("The log-likelihood is a sum over the documents.", "对数似然是各文档的对数似然之和。"),
                correct=(
                    r"That equals $\ln p(W \mid \alpha, \eta)$ only if the topics are fixed. With topics drawn once "
                    "for all documents, it does not.",
                    r"只有话题固定时，这个和才等于 $\ln p(W \mid \alpha, \eta)$；话题是随机抽取且为各文档共用时，"
                    "两者并不相等。",
                ),
            ),
        )
    ],
)


@one_word.by_simulation(en="Draw the shares, then a topic, then a word.", zh="依次抽取话题比例、话题和词。")
def drawn_words(rng: np.random.Generator) -> Iterator[Draws]:
    for alpha, b in (([1, 3], [0.9, 0.1]), ([0.5, 2, 1], [0.2, 0.7, 0.4])):
        topic = rng.multinomial(1, rng.dirichlet(alpha, 20_000)).argmax(axis=1)
        yield Draws(rng.random(20_000) < np.take(b, topic), alpha=alpha, b=b)


@shared.by_simulation(en="Draw the topic once, and then both documents.", zh="先抽取一次话题，再生成两篇文档。")
def two_documents(rng: np.random.Generator) -> Draws:
    topic = rng.random((20_000, 1))
    return Draws((rng.random((20_000, 2)) < topic).all(axis=1))
