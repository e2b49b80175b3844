gitops:
  charts:
    - {release_name: behind, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/behind}}}
    - {release_name: hooked, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/hooked}}}
    - {release_name: kept, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/kept}}}
    - {release_name: random, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/random}}}
    - {release_name: unready, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/unready}}}
    - {release_name: nulled, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/nulled}}}
