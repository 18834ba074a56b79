def terminal_update(w, x, r, alpha):
    r"""The last step.

    $$\mathbf w \leftarrow \mathbf w + \alpha (R - \mathbf w^\top \mathbf x)\,\mathbf x$$

    Nothing follows, so the target is $R$ alone.
    """
    w += alpha * (r - w @ x) * x
    return w
