NAME = "<img src=x onerror=\"document.title='broken'\"></title></script> & {{ 7 * 7 }}"
